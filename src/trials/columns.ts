import * as z from "zod";
import { CannotCompare } from "../failure.ts";
import { type DecimalMark, readNumber } from "./numbers.ts";
import { gistOf, type TrialRow, trialRow } from "./rows.ts";

const LATENCIES = ["latency_p50_ms", "latency_p95_ms", "latency_p99_ms"];
export const TEXT_COLUMNS = ["framework", "framework_version", "runtime", "runtime_version", "database", "benchmark"];
export const REQUIRED_COLUMNS = ["framework", "benchmark", "concurrency", "requests_per_second", ...LATENCIES];

const squeezed = (heading: string): string => heading.toLowerCase().replace(/[\s_.()-]/g, "");

const COLUMNS = new Map([
  ...[...Object.keys(trialRow.shape), ...LATENCIES].map((column) => [squeezed(column), column] as const),
  ...["p50", "p95", "p99"].map((key) => [squeezed(`latency_ms.${key}`), `latency_${key}_ms`] as const),
]);

/** The column that a heading or key names, whatever its case and punctuation. Undefined for one that Duel ignores. */
export function columnNamed(heading: string): string | undefined {
  return COLUMNS.get(squeezed(heading));
}

/** A cell's text as the value of its column. What should be a number and is not stays text, for a refusal to show. */
export function cellValue(text: string, isText: boolean, mark: DecimalMark): string | number | undefined {
  if (text === "") return undefined;
  return isText ? text : (readNumber(text, mark) ?? text);
}

/**
 * Takes the trial in `values`, which are keyed by column, with latency nested or flat.
 * @param place The file and row, for a refusal.
 */
export type TakeRow = (values: Record<string, unknown>, place: () => string) => void;

/** Checks all the rows of one summary, and passes them on. */
export function checking(keep: (row: TrialRow) => void): TakeRow {
  const [framework, benchmark] = [speller("framework"), speller("benchmark")];
  return (values, place) => {
    const row = rowOf(values, place);
    row.framework = framework(row.framework, place);
    row.benchmark = benchmark(row.benchmark, place);
    keep(row);
  };
}

/**
 * Gives each name in one Unicode form. It refuses "Roda" beside "roda": they may be one group or two, and either guess
 * could give wrong statistics.
 */
function speller(column: string): (typed: string, place: () => string) => string {
  const known = new Map<string, string>();
  const byGist = new Map<string, string>();
  const learn = (typed: string, place: () => string): string => {
    const name = typed.normalize();
    const gist = gistOf(name);
    const earlier = byGist.get(gist) ?? name;
    if (earlier !== name) {
      const clash = `${JSON.stringify(name)} is almost ${JSON.stringify(earlier)}, from an earlier row`;
      throw new CannotCompare(`${place()}, column ${column}: ${clash}. Spell them alike, or clearly apart.`);
    }
    byGist.set(gist, name);
    known.set(typed, name);
    return name;
  };
  return (typed, place) => known.get(typed) ?? learn(typed, place);
}

/** Uses generated code, which takes a fifth off the time to read a large file. */
const quickRow = z.compile(trialRow);

function rowOf(values: Record<string, unknown>, place: () => string): TrialRow {
  const flat = values.latency_ms === undefined;
  if (flat) values.latency_ms = { p50: values.latency_p50_ms, p95: values.latency_p95_ms, p99: values.latency_p99_ms };
  const checked = quickRow.safeParse(values);
  if (checked.success) return checked.data;

  const [issue] = trialRow.safeParse(values, { reportInput: true }).error?.issues ?? [];
  const path = issue?.path ?? [];
  const column = flat && path.length > 1 ? `latency_${String(path[1])}_ms` : path.join(".");
  throw new CannotCompare(`${place()}, column ${column}: ${complaint(issue?.input, issue?.message)}`);
}

function complaint(value: unknown, expected: string | undefined): string {
  if (value === undefined || value === null) return "the value is missing.";
  const shown = typeof value === "number" ? String(value) : JSON.stringify(value).slice(0, 80);
  const problem = `expected ${expected}, but found ${shown}.`;
  return typeof value === "string" && /^[\d.,]*\d[.,]\d+$/.test(value)
    ? `${problem} It is unclear whether its mark begins a fraction or separates thousands: write numbers like 1234.5.`
    : problem;
}
