/** A file's decimal mark. It is undefined if nothing in the file shows which it uses. */
export type DecimalMark = "." | "," | undefined;

const PLAIN_POINT = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const PLAIN_COMMA = /^[+-]?(\d+,?\d*|,\d+)(e[+-]?\d+)?$/i;
const GROUPED_POINT = /^[+-]?[1-9]\d{0,2}([,'’\s]\d{3})+(\.\d*)?$/;
const GROUPED_COMMA = /^[+-]?[1-9]\d{0,2}([.'’\s]\d{3})+(,\d*)?$/;

/**
 * Parses a number, with or without separators between thousands. Returns undefined if the text is no number, or if it
 * is ambiguous, as 1,234 is when the decimal mark is unknown.
 */
export function readNumber(text: string, mark: DecimalMark): number | undefined {
  if (mark === ".") {
    if (PLAIN_POINT.test(text)) return Number(text);
    return GROUPED_POINT.test(text) ? Number(text.replace(/[,'’\s]/g, "")) : undefined;
  }
  if (mark === ",") {
    const spelt = PLAIN_COMMA.test(text) || GROUPED_COMMA.test(text);
    return spelt ? Number(text.replace(/[.'’\s]/g, "").replace(",", ".")) : undefined;
  }
  const value = readNumber(text, ".");
  return value === readNumber(text, ",") ? value : undefined;
}

/** The only mark with which `text` is a number, if there is just one. */
export function markShownBy(text: string): DecimalMark {
  const withPoint = readNumber(text, ".") !== undefined;
  const withComma = readNumber(text, ",") !== undefined;
  if (withPoint === withComma) return undefined;
  return withPoint ? "." : ",";
}
