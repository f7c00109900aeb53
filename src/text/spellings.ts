// Finds known text in what a program printed, however it was escaped, encoded or cut short. Rather than list the
// spellings of each text, this undoes the escapes of both, a layer at a time, and compares what is left.

/** A start and an end in the printed text. */
export type Span = [number, number];

/**
 * Printed text as UTF-8, with one character for each byte, and the position in the original that each byte came from.
 */
interface Reading {
  bytes: string;
  spans: Span[];
}

const MOST_LAYERS = 4;
/** Shorter text is found only as a whole word. */
const SHORTEST_INSIDE_WORD = 8;
/**
 * Beside an ellipsis, this many characters of a text are enough to recognize it. The cut may also have split an escape.
 */
const SHORTEST_AT_CUT = 4;
const CUT_AFTER = /^.{0,6}?(\.\.\.|\xe2\x80\xa6)/s;
const CUT_BEFORE = /(\.\.\.|\xe2\x80\xa6).{0,6}$/s;
/** This many characters of a random text are enough to recognize it anywhere. */
const WINDOW = 10;

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

const utf8 = (text: string): string => Buffer.from(text).toString("latin1");
const byte = (digits: string, radix = 16): string => String.fromCharCode(Number.parseInt(digits, radix) % 256);
const character = (code: number): string => (code <= 0x10ffff ? utf8(String.fromCodePoint(code)) : "");
const hexCharacter = (digits: string): string => character(Number.parseInt(digits, 16));

/** Each pattern has one group, from which its function makes the bytes. */
const ESCAPES: [RegExp, (found: string) => string][] = [
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with one
  [/\x1b\[([\d;]*)m/, () => ""],
  [/\\(u[dD][89abAB][\da-fA-F]{2}\\+u[\da-fA-F]{4})/, (pair) => utf8(JSON.parse(`"\\${pair.replace(/\\+/, "\\")}"`))],
  [/\\u([\da-fA-F]{4})/, hexCharacter],
  [/\\U([\da-fA-F]{8})/, hexCharacter],
  [/\\u\{([\da-fA-F]{1,6})\}/, hexCharacter],
  [/(?:\\x|%)([\da-fA-F]{2})/, byte],
  [/\\([0-3][0-7]{2})/, (digits) => byte(digits, 8)],
  [/\\([abefnrtv])/, () => " "],
  [/\\+(\/)/, (slash) => slash],
  [/&#([xX][\da-fA-F]{1,6}|\d{1,7});/, (digits) => character(Number(`0${digits}`))],
  [/&(amp|lt|gt|quot|apos);/, (name) => ENTITIES[name] ?? ""],
];
const ESCAPE = new RegExp(ESCAPES.map(([{ source }]) => source).join("|"), "g");

/**
 * The characters that quoting, line wrapping and form encoding add or swap. They are ignored on both sides of a
 * comparison.
 */
const FILLER = /[\0- \x7f\\'"+]+/g;

function rewritten({ bytes, spans }: Reading, pattern: RegExp, meaning: (match: string[]) => string): Reading {
  const next: Reading = { bytes: "", spans: [] };
  let done = 0;
  const copyUpTo = (end: number): void => {
    next.bytes += bytes.slice(done, end);
    for (const span of spans.slice(done, end)) next.spans.push(span);
  };
  for (const match of bytes.matchAll(pattern)) {
    copyUpTo(match.index);
    done = match.index + match[0].length;
    for (const meant of meaning(match)) {
      next.bytes += meant;
      next.spans.push(spanOf(spans, match.index, done));
    }
  }
  copyUpTo(bytes.length);
  return next;
}

function spanOf(spans: Span[], from: number, to: number): Span {
  return [spans[from]?.[0] ?? 0, spans[to - 1]?.[1] ?? 0];
}

function unescaped([, ...groups]: string[]): string {
  const index = groups.findIndex((group) => group !== undefined);
  return ESCAPES[index]?.[1](groups[index] ?? "") ?? "";
}

/** The text as it stands, and after each layer of escapes is undone. */
function readingsOf(text: string): Reading[] {
  let reading: Reading = { bytes: utf8(text), spans: [] };
  let at = 0;
  for (const letter of text) {
    const span: Span = [at, at + letter.length];
    for (let left = Buffer.byteLength(letter); left > 0; left--) reading.spans.push(span);
    at = span[1];
  }
  const readings = [reading];
  while (readings.length <= MOST_LAYERS && reading.bytes.search(ESCAPE) >= 0) {
    reading = rewritten(reading, ESCAPE, unescaped);
    readings.push(reading);
  }
  return readings;
}

/** Where the groups of `pattern`, which needs the flags `d` and `g`, match under any layer of escapes. */
export function groupsIn(text: string, pattern: RegExp): Span[] {
  return readingsOf(text).flatMap(({ bytes, spans }) =>
    [...bytes.matchAll(pattern)].flatMap(({ indices = [] }) =>
      indices.slice(1).flatMap((group): Span[] => (group ? [spanOf(spans, ...group)] : [])),
    ),
  );
}

/**
 * Base64 spells a text in three ways, depending on how many bytes come before it. The characters at either end also
 * depend on the neighbouring bytes, and are left out.
 */
function base64Of(text: string): string[] {
  const size = Buffer.byteLength(text);
  return (["base64", "base64url"] as const).flatMap((alphabet) => {
    const after = (lead: number): string => Buffer.from(" ".repeat(lead) + text).toString(alphabet);
    const inner = (lead: number): string => after(lead).slice(Math.ceil((lead * 4) / 3), ((lead + size) * 4) / 3);
    return [after(0), ...[0, 1, 2].map(inner)];
  });
}

function* placesOf(part: string, text: string): Generator<number> {
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) yield at;
}

/** Whether a word goes on from the byte before `at` into the one at it. */
function joined({ bytes, spans }: Reading, at: number): boolean {
  return at > 0 && /^[a-z\d]{2}$/i.test(bytes.slice(at - 1, at + 1)) && spans[at - 1]?.[1] === spans[at]?.[0];
}

/** Some texts, to be found in any spelling. */
export class Spellings {
  /** Each spelling, with whether it must be a whole word. */
  private readonly wanted = new Map<string, boolean>();
  private readonly windows = new Set<string>();

  /** @param random Whether any stretch of the text is unlikely to occur by chance. */
  add(text: string, random: boolean): void {
    const bare = (spelling: string): string => spelling.replace(FILLER, "");
    const written = readingsOf(text).map(({ bytes }) => bare(bytes));
    for (const spelling of written) {
      if (spelling.length > 1) this.wanted.set(spelling, spelling.length < SHORTEST_INSIDE_WORD);
    }
    const encoded = base64Of(text).map(bare);
    for (const spelling of encoded) if (spelling.length >= SHORTEST_AT_CUT) this.wanted.set(spelling, false);
    for (const spelling of random ? [...written, ...encoded] : encoded) {
      for (let at = 0; at + WINDOW <= spelling.length; at++) this.windows.add(spelling.slice(at, at + WINDOW));
    }
  }

  /** The spans may overlap. */
  findIn(text: string): Span[] {
    return readingsOf(text).flatMap((layer) => {
      const reading = rewritten(layer, FILLER, () => "");
      return [...this.wholes(reading), ...this.stretches(reading.bytes), ...this.halves(reading.bytes)].map((found) =>
        spanOf(reading.spans, ...found),
      );
    });
  }

  private *wholes(reading: Reading): Generator<Span> {
    for (const [spelling, word] of this.wanted) {
      if (!reading.bytes.includes(spelling)) continue;
      for (const from of placesOf(spelling, reading.bytes)) {
        const to = from + spelling.length;
        if (!word || !(joined(reading, from) || joined(reading, to))) yield [from, to];
      }
    }
  }

  private *stretches(bytes: string): Generator<Span> {
    for (let at = 0; at + WINDOW <= bytes.length; at++) {
      if (this.windows.has(bytes.slice(at, at + WINDOW))) yield [at, at + WINDOW];
    }
  }

  /** The beginnings that stop at an ellipsis, and the endings that start at one. */
  private *halves(bytes: string): Generator<Span> {
    if (!/\.\.\.|\xe2\x80\xa6/.test(bytes)) return;
    for (const spelling of this.wanted.keys()) {
      if (spelling.length <= SHORTEST_AT_CUT) continue;
      for (const from of placesOf(spelling.slice(0, SHORTEST_AT_CUT), bytes)) {
        let to = from;
        while (to < bytes.length && bytes[to] === spelling[to - from]) to++;
        if (CUT_AFTER.test(bytes.slice(to, to + 9))) yield [from, to];
      }
      for (const at of placesOf(spelling.slice(-SHORTEST_AT_CUT), bytes)) {
        const to = at + SHORTEST_AT_CUT;
        let from = to;
        while (from > 0 && bytes[from - 1] === spelling.at(from - 1 - to)) from--;
        if (CUT_BEFORE.test(bytes.slice(Math.max(0, from - 9), from))) yield [from, to];
      }
    }
  }
}
