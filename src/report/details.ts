import { markOf, statementsOf, TIMES } from "../result/breakdown.ts";
import type { BenchmarkResult, Statement } from "../result/result.ts";
import { SIDES, type Side, type Sides } from "../sides.ts";
import { clip, linesOf, oneLine } from "../text/plain.ts";
import { amount } from "../text/units.ts";
import { grew } from "./findings.ts";
import { placeText } from "./links.ts";

/** The most characters that are shown of a metric's details for one side. */
const LONGEST_DETAILS = 2000;
const MOST_STATEMENTS = 8;

/** The details of some measures, as blocks of plain text. Measures that say the same share a block. */
export function detailsOf(benchmark: BenchmarkResult, wanted: (measure: string) => boolean): string[] {
  const measuresBySaying = new Map<string, string[]>();
  const named = new Set<string>();
  for (const measure of Object.keys({ ...benchmark.details, ...benchmark.statements }).filter(wanted)) {
    const statements = grew(benchmark, measure) ? statementsOf(benchmark, measure) : [];
    const mark = markOf(benchmark, measure);
    // A server repeats Active Record's counts, and one statement raises rows, steps and time. Naming it once is enough.
    const key = (it: Statement): string => (mark === TIMES ? countKey(it) : it.text);
    if (statements.length > 0 && statements.every((it) => named.has(key(it)))) continue;
    for (const it of statements) named.add(it.text).add(key(it));
    const saying = statements.length > 0 ? differing(statements, mark) : bothSides(benchmark.details[measure]);
    if (saying) measuresBySaying.set(saying, [...(measuresBySaying.get(saying) ?? []), measure]);
  }
  return [...measuresBySaying].map(([saying, measures]) => `${oneLine(measures.join(", "))}\n${saying}`);
}

/** A server spells a statement in its own way, so the line that sends it identifies it where that is known. */
function countKey({ baseline, candidate, sender, text }: Statement): string {
  return `${baseline} ${candidate} ${sender ? placeText(sender) : text}`;
}

/** `0 → 10× SELECT …` for each statement, with the line that sent it below. */
function differing(statements: Statement[], mark: string): string {
  const largest = statements.toSorted(
    (a, b) => Math.abs(b.candidate - b.baseline) - Math.abs(a.candidate - a.baseline),
  );
  const shown = statements.filter((it) => largest.indexOf(it) < MOST_STATEMENTS);
  const figures = ({ baseline, candidate }: Statement): string => `${amount(baseline)} → ${amount(candidate)}${mark} `;
  const width = Math.max(...shown.map((it) => figures(it).length));
  const lines = shown.flatMap((it) => [
    figures(it).padStart(width) + oneLine(clip(it.text, LONGEST_DETAILS / MOST_STATEMENTS)),
    ...(it.sender
      ? [`${" ".repeat(width)}from ${oneLine(placeText(it.sender))}${it.sender.changed ? " (changed)" : ""}`]
      : []),
  ]);
  const rest = statements.length - shown.length;
  return [...lines, ...(rest > 0 ? [`and ${amount(rest)} more`] : [])].join("\n");
}

/** One side above the other, so that they can be compared. What both say is shown once. */
function bothSides(said: Sides<string | null> | undefined): string {
  if (!said?.baseline && !said?.candidate) return "";
  const isAlike = said.baseline === said.candidate;
  const indent = " ".repeat((isAlike ? "both: " : "candidate: ").length);
  const lines = (side: Side): string => linesOf(clip(said[side] || "(nothing)", LONGEST_DETAILS)).join(`\n${indent}`);
  if (isAlike) return `both: ${lines("candidate")}`;
  return SIDES.map((side) => `${side}:`.padEnd(indent.length) + lines(side)).join("\n");
}
