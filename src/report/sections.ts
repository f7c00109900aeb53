import { lineAccepting, linesAccepting } from "../result/acceptance.ts";
import { timingGrowth } from "../result/growth.ts";
import type { BenchmarkResult, Cause, Result } from "../result/result.ts";
import { decisive, type Finding, type Findings, slowerAcross } from "./findings.ts";
import type { Part } from "./fit.ts";
import { type Links, placeLink, placeText } from "./links.ts";
import { block, paragraphs, prose } from "./markdown.ts";
import { reproduction } from "./reproduce.ts";
import { acrossSentence, detailsOf, remarksOn } from "./sentences.ts";
import { measuresTable } from "./tables.ts";

// Markdown about one benchmark, or about the run across the board.

export interface Report {
  result: Result;
  findings: Findings;
  links: Links;
}

const MOST_CAUSES = 3;

/** More regressions or errors than this would bury the conversation that the comment is part of. */
export const MOST_UNFOLDED = 3;

export function foldedPart(summary: string, part: Part): Part {
  return { ...part, frame: (kept) => `<details><summary>${summary}</summary>\n\n${part.frame(kept)}\n\n</details>` };
}

export function bullets(items: string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

function titleOf({ benchmark }: Finding, { result, links }: Report): string {
  return placeLink(benchmark.name, benchmark, result, links);
}

export function causeLink(cause: Cause, { result, links }: Report): string {
  return placeLink(placeText(cause), cause, result, links);
}

function causesOf({ causes }: BenchmarkResult, report: Report): string {
  const items = causes
    .slice(0, MOST_CAUSES)
    .map((cause) => `${causeLink(cause, report)}${cause.changed ? " (changed)" : ""}: ${prose(cause.text)}`);
  if (items.length === 0) return "";
  return items.length === 1 ? `**Likely cause:** ${items[0]}` : `**Likely causes**\n\n${bullets(items)}`;
}

export const HOW_TO_ACCEPT = "put this in the pull request's description and run the job again";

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
function explanationOf(finding: Finding, report: Report): string {
  const { benchmark, outcome } = finding;
  return paragraphs(
    ...remarksOn(finding).map(prose),
    ...detailsOf(benchmark, (measure) => benchmark.regressed.includes(measure)).map((text) => block(text)),
    causesOf(benchmark, report),
    outcome === "regressed" && nextSteps(reproduction(report.result, benchmark.name), linesAccepting(benchmark)),
  );
}

export function regressionSection(finding: Finding, report: Report): string {
  const mark = finding.outcome === "accepted" ? "🟡 Accepted:" : "🔴";
  return paragraphs(
    `### ${mark} ${titleOf(finding, report)}`,
    measuresTable(decisive(finding)),
    explanationOf(finding, report),
  );
}

/** For where a table has the figures already. Empty if there is no more to say. */
export function explanationSection(finding: Finding, report: Report): string {
  const explanation = explanationOf(finding, report);
  return explanation && `#### ${titleOf(finding, report)}\n\n${explanation}`;
}

export function errorSection(finding: Finding, report: Report): string {
  return `### 💥 ${titleOf(finding, report)}\n\n${block(finding.benchmark.error ?? "No cause was given.")}`;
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
    lines.length > 0 && "Look for a change in something that most benchmarks use.",
    lines.length > 0 && nextSteps(reproduction(result), lines),
  );
}
