import type { Result } from "../result/result.ts";
import { counting } from "../text/units.ts";
import * as changes from "./changes.ts";
import { allOf, briefCounts, findingsOf } from "./findings.ts";
import { fit, type Part, RANK } from "./fit.ts";
import type { Links } from "./links.ts";
import { prose } from "./markdown.ts";
import * as parts from "./parts.ts";
import type { Report } from "./sections.ts";
import { caveatsOf } from "./sentences.ts";
import { benchmarksTable } from "./tables.ts";
import * as uncompared from "./uncompared.ts";

/** GitHub refuses a comment over 65,536 characters, and the Action adds its marker. */
export const COMMENT_BYTES = 64_000;

/** The pull request's comment: what needs a decision, with the rest folded away. */
export function renderComment(result: Result, links: Links = {}): string {
  const report = { result, findings: findingsOf(result), links };
  const provenance = parts.provenance(report);
  const hasGraphs = result.benchmarks.some(({ flame_graphs }) => flame_graphs);
  return fit(
    [
      parts.headline(report),
      parts.editedSettings(report),
      parts.reach(report),
      links.html
        ? `**[Open the full report](${links.html})**, with ${hasGraphs ? "flame graphs and " : ""}the diff.`
        : "",
      parts.message(report),
      ...changes.regressions(report),
      ...uncompared.errors(report),
      ...changes.accepted(report),
      ...changes.noticed(report),
      ...uncompared.lost(report),
      parts.prominentNotes(report),
      ...changes.improvements(report),
      ...parts.context(report),
      ...rest(report),
      provenance && `<sub>${provenance}</sub>`,
    ],
    COMMENT_BYTES,
  );
}

function rest(report: Report): (string | Part)[] {
  const { result, findings } = report;
  if (result.benchmarks.length === 0) return [];
  const caveats = caveatsOf(result, findings).join(" ");
  return [
    `<details><summary>All results (${counting(result.benchmarks.length, "benchmark")})</summary>`,
    { rank: RANK.rest, noun: "benchmark", ...benchmarksTable(allOf(findings), briefCounts) },
    caveats && `<sub>${parts.KEY} ${prose(caveats)}</sub>`,
    ...parts.remarks(report),
    parts.otherDetails(report),
    "</details>",
  ];
}
