import type { Result } from "../result/result.ts";
import { summarize } from "../trials/summary.ts";
import * as changes from "./changes.ts";
import { allOf, findingsOf } from "./findings.ts";
import { fit, RANK, stack } from "./fit.ts";
import { driftSections } from "./history.ts";
import type { Links } from "./links.ts";
import { prose } from "./markdown.ts";
import * as parts from "./parts.ts";
import { acrossSentence, caveatsOf } from "./sentences.ts";
import { benchmarksTable } from "./tables.ts";
import { trialTables } from "./trials.ts";
import * as uncompared from "./uncompared.ts";

/** GitHub drops the whole of a summary over 1 MiB. */
export const SUMMARY_BYTES = 1_000_000;

/** The job summary, which is also what `--markdown` writes. */
export function renderSummary(result: Result, links: Links = {}): string {
  const findings = findingsOf(result);
  const report = { result, findings, links: { repository: links.repository } };
  const steady = Object.entries(result.across).filter(([, { verdict, noticed }]) => verdict !== "slower" && !noticed);
  return fit(
    [
      parts.headline(report),
      parts.editedSettings(report),
      parts.reach(report),
      parts.provenance(report),
      parts.message(report),
      driftSections(result, report.links),
      prose(caveatsOf(result, findings).join(" ")),
      ...parts.context(report),
      { rank: RANK.table, noun: "benchmark", ...benchmarksTable(allOf(findings)) },
      result.benchmarks.some(({ timed }) => Object.keys(timed).length > 0) ? `<sub>${parts.KEY}</sub>` : "",
      stack(
        RANK.context,
        "measure",
        steady.map((entry) => prose(acrossSentence(...entry))),
      ),
      ...changes.regressions(report),
      ...uncompared.errors(report),
      ...changes.accepted(report),
      ...changes.noticed(report),
      ...uncompared.lost(report),
      parts.prominentNotes(report),
      ...parts.remarks(report),
      parts.otherDetails(report),
      parts.missedLines(report),
      result.trials.length > 0 ? "## Load trials" : "",
      { rank: RANK.rest, noun: "trial table", ...trialTables(summarize(result.trials)) },
    ],
    SUMMARY_BYTES,
  );
}
