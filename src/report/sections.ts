import { lineAccepting, linesAccepting } from "../result/acceptance.ts";
import { timingGrowth } from "../result/growth.ts";
import type { BenchmarkResult, Result } from "../result/result.ts";
import { SIDES } from "../sides.ts";
import { decisive, type Finding, slowerAcross } from "./findings.ts";
import { type Links, lineLink } from "./links.ts";
import { block, code, htmlCode, paragraphs, prose } from "./markdown.ts";
import { linesOf } from "./plain.ts";
import { reproduction } from "./reproduce.ts";
import { acrossSentence, remarksOn } from "./sentences.ts";
import { measuresTable } from "./tables.ts";

// Markdown about one benchmark, or about the run across the board.

const MOST_CAUSES = 3;

export function folded(summary: string, body: string): string {
  return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

export function bullets(items: string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

/** What the metrics said of each side, one side above the other so that they can be compared. */
export function detailsOf({ details }: BenchmarkResult, wanted: (measure: string) => boolean): string[] {
  const measuresBySaying = new Map<string, string[]>();
  for (const [measure, said] of Object.entries(details)) {
    if (!wanted(measure) || !(said.baseline || said.candidate)) continue;
    const sides = SIDES.map(
      (side) => `${side}:`.padEnd(11) + linesOf(said[side] || "(nothing)").join(`\n${" ".repeat(11)}`),
    );
    const saying = sides.join("\n");
    measuresBySaying.set(saying, [...(measuresBySaying.get(saying) ?? []), measure]);
  }
  return [...measuresBySaying].map(([saying, measures]) => `${measures.join(", ")}\n${saying}`);
}

function titleOf({ benchmark: { name, file, line } }: Finding, result: Result, links: Links): string {
  return code(name) + (file === null ? "" : ` <sub>${lineLink(file, line, result, links)}</sub>`);
}

function causesOf({ causes }: BenchmarkResult, result: Result, links: Links): string {
  const items = causes
    .slice(0, MOST_CAUSES)
    .map(
      ({ file, line, text, changed }) =>
        `${lineLink(file, line, result, links)}${changed ? " (changed)" : ""}: ${prose(text)}`,
    );
  if (items.length === 0) return "";
  return items.length === 1 ? `**Likely cause:** ${items[0]}` : `**Likely causes**\n\n${bullets(items)}`;
}

export const HOW_TO_ACCEPT = "add this to the pull request's description and run the job again";

export function acceptBlock(lines: string[]): string {
  return block(lines.join("\n"), "text", Number.POSITIVE_INFINITY);
}

function nextSteps(command: string, lines: string[]): string {
  return paragraphs(
    "To reproduce it:",
    block(command, "sh", Number.POSITIVE_INFINITY),
    lines.length > 0 && `If it is intended, ${HOW_TO_ACCEPT}:\n\n${acceptBlock(lines)}`,
  );
}

/** Everything about a regression but its figures. */
function explanationOf(finding: Finding, result: Result, links: Links): string {
  const { benchmark, outcome } = finding;
  return paragraphs(
    ...remarksOn(finding).map(prose),
    ...detailsOf(benchmark, (measure) => benchmark.regressed.includes(measure)).map((text) => block(text)),
    causesOf(benchmark, result, links),
    outcome === "regressed" && nextSteps(reproduction(result, benchmark.name), linesAccepting(benchmark)),
  );
}

export function regressionSection(finding: Finding, result: Result, links: Links): string {
  const mark = finding.outcome === "accepted" ? "🟡 Accepted:" : "🔴";
  return paragraphs(
    `### ${mark} ${titleOf(finding, result, links)}`,
    measuresTable(decisive(finding)),
    explanationOf(finding, result, links),
  );
}

/** For where a table has the figures already. Empty if there is no more to say. */
export function foldedRegression(finding: Finding, result: Result, links: Links): string {
  const explanation = explanationOf(finding, result, links);
  const [cause] = finding.benchmark.causes;
  const hint = cause ? `, likely at ${htmlCode(`${cause.file}:${cause.line}`)}` : "";
  return explanation && folded(htmlCode(finding.benchmark.name) + hint, explanation);
}

export function errorSection(finding: Finding, result: Result, links: Links): string {
  return `### 💥 ${titleOf(finding, result, links)}\n\n${block(finding.benchmark.error ?? "No cause was given.")}`;
}

/** Empty unless the run is slower across the board. */
export function acrossSection(result: Result): string {
  const slower = slowerAcross(result);
  if (slower.length === 0) return "";
  const lines = slower
    .filter(([, { accepted }]) => !accepted)
    .map(([measure, across]) => lineAccepting("*", measure, timingGrowth(across)));
  return paragraphs(
    lines.length > 0 ? "### 🔴 Slower across the board" : "### 🟡 Accepted: slower across the board",
    ...slower.map(([measure, across]) => prose(acrossSentence(measure, across))),
    lines.length > 0 && "Look for a change in something that all the benchmarks use.",
    lines.length > 0 && nextSteps(reproduction(result), lines),
  );
}
