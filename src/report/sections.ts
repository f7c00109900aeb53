import { lineAccepting, linesAccepting } from "../result/acceptance.ts";
import { timingGrowth } from "../result/growth.ts";
import type { Cause, Result } from "../result/result.ts";
import { detailsOf } from "./details.ts";
import { changedReadings, type Finding, type Findings, grew, noticedAcross, slowerAcross } from "./findings.ts";
import type { Part } from "./fit.ts";
import { type Group, groupBy, namesOf } from "./groups.ts";
import { pastCharts } from "./history.ts";
import { type Links, placeLink, placeText } from "./links.ts";
import { block, code, paragraphs, prose } from "./markdown.ts";
import { nameList } from "./names.ts";
import { reproduction } from "./reproduce.ts";
import { acrossSentence, groupTitle, remarksOn } from "./sentences.ts";
import { measuresTable } from "./tables.ts";

// Markdown about one finding, or about the run across the board.

export interface Report {
  result: Result;
  findings: Findings;
  links: Links;
}

const MOST_CAUSES = 3;
const MOST_REMARKS = 10;

/** More regressions or errors than this would bury the conversation that the comment is part of. */
export const MOST_UNFOLDED = 3;

export function foldedPart(summary: string, part: Part): Part {
  return { ...part, frame: (kept) => `<details><summary>${summary}</summary>\n\n${part.frame(kept)}\n\n</details>` };
}

function bullets(items: string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

export function titleOf({ benchmark }: Finding, { result, links }: Report): string {
  return placeLink(benchmark.name, benchmark, result, links);
}

export function causeLink(cause: Cause, { result, links }: Report): string {
  return placeLink(placeText(cause), cause, result, links);
}

/** The causes of the group's first benchmark, which stand for the whole group. */
export function causesOf(group: Group, report: Report): string {
  const { causes, name } = group[0].benchmark;
  const items = causes
    .slice(0, MOST_CAUSES)
    .map((cause) => `${causeLink(cause, report)}${cause.changed ? " (changed)" : ""}: ${prose(cause.text)}`);
  if (items.length === 0) return "";
  const seen = group.length > 1 ? ` (as seen in ${code(name)})` : "";
  return items.length === 1 ? `**Likely cause:** ${items[0]}${seen}` : `**Likely causes**${seen}\n\n${bullets(items)}`;
}

export function chartsOf(group: Group): string {
  return pastCharts(group.map(({ benchmark }) => benchmark));
}

/**
 * Writes a bullet for each distinct text that `say` returns, headed by the names of the benchmarks that it applies to.
 */
export function remarkList(found: Finding[], rank: number, say: (finding: Finding) => string[] = remarksOn): Part {
  const said = (finding: Finding): string => say(finding).join(" ");
  const items = groupBy(found.filter(said), said).map((group) => remark(namesOf(group), said(group[0])));
  return { rank, noun: "remark", items, frame: (kept) => kept.join("\n") };
}

export function remark(names: string[], text: string): string {
  return `- ${nameList(names, code)}: ${prose(text)}`;
}

export function remarksOf(group: Group): string {
  if (group.length === 1) return paragraphs(...remarksOn(group[0]).map(prose));
  return remarkList(group, 0).items.slice(0, MOST_REMARKS).join("\n");
}

/** The details, such as SQL, of the measures that grew. If there are several benchmarks, each is named. */
export function detailBlocks(group: Group): string[] {
  return group.map(({ benchmark }) => {
    const blocks = detailsOf(benchmark, (measure) => grew(benchmark, measure)).map((text) => block(text));
    return paragraphs(blocks.length > 0 && group.length > 1 && code(benchmark.name), ...blocks);
  });
}

export const HOW_TO_ACCEPT = "put this in the pull request's description and run the job again";

export function acceptBlock(lines: string[]): string {
  return block(lines.join("\n"), "text", Number.POSITIVE_INFINITY);
}

export function acceptLines(found: Finding[]): string[] {
  const regressed = found.filter(({ outcome }) => outcome === "regressed");
  return [...new Set(regressed.flatMap(({ benchmark }) => linesAccepting(benchmark)))];
}

function offer(lines: string[]): string {
  return lines.length > 0 ? `If it is intended, ${HOW_TO_ACCEPT}:\n\n${acceptBlock(lines)}` : "";
}

function commandBlock(result: Result, names?: string[]): string {
  return `To reproduce it:\n\n${block(reproduction(result, names), "sh", Number.POSITIVE_INFINITY)}`;
}

/** The command that measures the group again. It is left out for an accepted regression. */
export function reproduceBlock(group: Group, { result }: Report): string {
  return group[0].outcome === "accepted" ? "" : commandBlock(result, namesOf(group));
}

/** Everything about a finding but its figures. */
function explanationOf(group: Group, report: Report): string {
  return paragraphs(
    remarksOf(group),
    ...detailBlocks(group),
    causesOf(group, report),
    chartsOf(group),
    reproduceBlock(group, report),
    offer(acceptLines(group)),
  );
}

export function changeSection(mark: string, finding: Finding, report: Report): string {
  return paragraphs(
    `### ${mark} ${titleOf(finding, report)}`,
    measuresTable(changedReadings(finding)),
    explanationOf([finding], report),
  );
}

/** Describes a finding whose figures are already in a table. It is empty if there is no more to say. */
export function explanationSection(group: Group, report: Report): string {
  const explanation = explanationOf(group, report);
  return explanation && `#### ${group.length > 1 ? groupTitle(group) : titleOf(group[0], report)}\n\n${explanation}`;
}

/** The section on a slowdown across all benchmarks. It is empty if there is none. */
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
    lines.length > 0 && commandBlock(result),
    offer(lines),
  );
}

export function noticedAcrossSection(result: Result): string {
  const sentences = noticedAcross(result).map((entry) => prose(acrossSentence(...entry)));
  return sentences.length > 0 ? paragraphs("### 🔵 Noticed across the board", ...sentences) : "";
}
