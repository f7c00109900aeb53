import { globFor } from "./glob.ts";
import { type Growth, growthsOf, measuresNeedingLines } from "./growth.ts";
import type { BenchmarkResult } from "./result.ts";

// Reads and writes lines of the form `Duel-Accept: NAME [MEASURE] [<= 10% | <= +1]`.

export type Cap = { ratio: number } | { extra: number };

export interface Subject {
  glob: string;
  measure: string | null;
}

/**
 * A parsed line. Without quotes its last word may be a measure or part of the name, so `readings` holds each
 * possibility.
 */
export type Acceptance = { line: string; readings: Subject[]; cap: Cap | null } | { line: string; mistake: string };

const LONGEST_LINE = 4000;

const KEY = /^(?<quote>>[>\s]*)?(?:[-*+]\s+)?(?<tick>`?)duel[-_ ]accept\s*:(?<rest>.*)$/is;
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const HTML_COMMENT = /(?<!`)<!--.*?(?:-->|$)/gs;
const QUOTED_NAME = /^(?:"((?:\\.|[^\\"])*)"|“([^”]*)”|'([^']*)'|`([^`]*)`)(?=$|[\s<≤])/s;
const CAP = /^(?:\+?(?<percent>\d+(?:\.\d+)?)\s*%|\+(?<extra>\d+(?:\.\d+)?))$/;
const PLAIN_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.,:#/()=+-]*(?: [\p{L}\p{N}_.,:#/()=+-]+)*$/u;

/**
 * Parses the lines of one description or commit message. Lines in an HTML comment, as in a template, are ignored. Lines
 * in a quotation or a fenced block are returned as mistakes, because they may only be quoting Duel's own comment.
 */
export function parseAcceptances(text: string): Acceptance[] {
  const acceptances: Acceptance[] = [];
  let fence: string | undefined;
  for (const raw of text.replace(HTML_COMMENT, "").split(/[\r\n]/)) {
    const line = raw.trim();
    if (fence === undefined) fence = FENCE.exec(line)?.[0];
    else if (line.startsWith(fence) && /^[`~]+$/.test(line)) fence = undefined;
    const { quote, tick, rest } = KEY.exec(line)?.groups ?? {};
    if (rest === undefined) continue;
    if (quote || fence) acceptances.push({ line, mistake: "it is in a quotation or a code block" });
    else acceptances.push(parseLine(line, (tick ? rest.replace(/`$/, "") : rest).trim()));
  }
  return acceptances;
}

function parseLine(line: string, text: string): Acceptance {
  if (line.length > LONGEST_LINE) return { line, mistake: `it is longer than ${LONGEST_LINE} characters` };
  const quoted = QUOTED_NAME.exec(text);
  const [words = "", ...caps] = text.slice(quoted?.[0].length).split(/<=|≤/);
  const cap = caps.length > 0 ? parseCap(caps.join("<=").trim()) : null;
  if (cap === undefined) return { line, mistake: "a cap is written `<= 10%`, or `<= +1` for a count" };
  const readings = quoted ? [{ glob: quoted.slice(1).join(""), measure: words.trim() || null }] : read(words.trim());
  return readings.length > 0 ? { line, readings, cap } : { line, mistake: "it names no benchmark" };
}

function read(words: string): Subject[] {
  if (words === "") return [];
  const whole = { glob: words, measure: null };
  const start = words.search(/(?<=\s)\S+$/);
  return start < 0 ? [whole] : [{ glob: words.slice(0, start).trim(), measure: words.slice(start) }, whole];
}

function parseCap(text: string): Cap | undefined {
  const { percent, extra } = CAP.exec(text)?.groups ?? {};
  if (percent) return { ratio: 1 + Number(percent) / 100 };
  return extra ? { extra: Number(extra) } : undefined;
}

/** Suggests lines that accept this benchmark's regression, but not another benchmark's or a much larger one. */
export function linesAccepting(benchmark: BenchmarkResult): string[] {
  const measures = measuresNeedingLines(benchmark);
  const plain = PLAIN_NAME.test(benchmark.name) && measures.every((measure) => /^\S+$/.test(measure));
  const name = plain ? benchmark.name : `"${globFor(benchmark.name)}"`;
  const growths = growthsOf(benchmark);
  return measures.map((measure) => lineAccepting(name, measure, growths.get(measure)));
}

export function lineAccepting(glob: string, measure: string, growth: Growth | undefined): string {
  const subject = `Duel-Accept: ${glob} ${globFor(measure)}`;
  return growth && Number.isFinite(growth.extra ?? growth.ratio) ? `${subject} <= ${capFor(growth)}` : subject;
}

/**
 * The cap leaves room, because a figure that varies will differ when the job is run again, perhaps on another
 * processor.
 */
const HEADROOM = 1.25;

function capFor({ ratio, highest, extra }: Growth): string {
  if (extra !== null) {
    const parts = extra < 10 ? 100 : 1;
    return `+${Number.isInteger(extra) ? extra : Math.ceil(extra * HEADROOM * parts) / parts}`;
  }
  const likely = Math.min(Math.max(highest, ratio) - 1, (ratio - 1) * HEADROOM);
  return `${Math.ceil(likely * HEADROOM * 100)}%`;
}
