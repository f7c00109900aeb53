import { bySide, SIDES, type Sides } from "../sides.ts";
import type { BenchmarkResult, Statement } from "./result.ts";

// The built-in plugins give their details as lists, such as "12× SELECT …" or "340 rows: SELECT …". These functions
// compare such lists.

/** The measures of the plugins for Rails and SQL. The details of a project's own metrics are shown as they are. */
const LISTED = /^(?:active_record|rails|sqlite|postgres|mysql)_/;
const ENTRY = /^(\d+(?:\.\d+)?(?:e-\d+)?)(×| \S+:) (.*)$/;
/** The mark of a list that counts statements, and not their work. */
export const TIMES = "×";
const CUT = /^and \d+ more$/;

/** The time and work of many statements differ a little, so one is shown only with this share of the largest difference. */
const SHARE_OF_WORK = 0.1;

interface List {
  amounts: Map<string, number>;
  /** The most that an unlisted entry can have. It is zero unless the list was cut short. */
  unlisted: number;
}

/** What differs within a measure. It is empty if nothing does, or if the measure's details are not lists. */
export function statementsOf(benchmark: BenchmarkResult, measure: string): Statement[] {
  const { statements, details } = benchmark;
  const known = statements?.[measure];
  if (known || !LISTED.test(measure)) return known ?? [];
  const [baseline, candidate] = SIDES.map((side) => listOf(details[measure]?.[side] ?? ""));
  if (!baseline || !candidate) return [];
  const found = differences({ baseline: baseline.amounts, candidate: candidate.amounts }).filter(
    (it) =>
      (it.baseline > 0 || it.candidate > baseline.unlisted) && (it.candidate > 0 || it.baseline > candidate.unlisted),
  );
  const size = (it: Statement): number => Math.abs(it.candidate - it.baseline);
  const least = markOf(benchmark, measure) === TIMES ? 0 : SHARE_OF_WORK * Math.max(...found.map(size));
  return found.filter((it) => size(it) >= least);
}

/** What follows an amount in a measure's list, such as `×` or ` rows:`. */
export function markOf({ details }: BenchmarkResult, measure: string): string {
  const said = details[measure]?.candidate ?? details[measure]?.baseline ?? "";
  return ENTRY.exec(said.split("\n")[0] ?? "")?.[2] ?? TIMES;
}

/** The texts whose amounts differ, the largest growth first. */
export function differences(amounts: Sides<Map<string, number>>): Statement[] {
  return [...new Set(SIDES.flatMap((side) => [...amounts[side].keys()]))]
    .map((text) => ({ text, ...bySide((side) => amounts[side].get(text) ?? 0), sender: null }))
    .filter(({ baseline, candidate }) => baseline !== candidate)
    .sort((a, b) => b.candidate - b.baseline - (a.candidate - a.baseline));
}

/** Undefined if the details are not a list. */
export function listOf(details: string): List | undefined {
  const lines = details.split("\n").filter(Boolean);
  const isCut = CUT.test(lines.at(-1) ?? "");
  const amounts = new Map<string, number>();
  for (const line of isCut ? lines.slice(0, -1) : lines) {
    const [, amount, , text] = ENTRY.exec(line) ?? [];
    if (text === undefined) return undefined;
    amounts.set(text, (amounts.get(text) ?? 0) + Number(amount));
  }
  return { amounts, unlisted: isCut ? Math.min(...amounts.values()) : 0 };
}
