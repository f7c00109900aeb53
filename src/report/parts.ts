import { linesAccepting } from "../result/acceptance.ts";
import type { Result } from "../result/result.ts";
import { allOf, type Finding, type Findings } from "./findings.ts";
import type { Part } from "./fit.ts";
import { GAUGE_KEY } from "./gauge.ts";
import { commitLink, type Links } from "./links.ts";
import { block, code, paragraphs, prose } from "./markdown.ts";
import { linesOf } from "./plain.ts";
import { HIGH_VARIANCE } from "./readings.ts";
import {
  acceptBlock,
  acrossSection,
  bullets,
  detailsOf,
  errorSection,
  folded,
  foldedRegression,
  HOW_TO_ACCEPT,
  regressionSection,
} from "./sections.ts";
import { differencesOf, remarksOn, UNSETTLED_ADVICE, verdictOf } from "./sentences.ts";
import { changesTable } from "./tables.ts";
import { duration, percent } from "./units.ts";

// The stretches of Markdown that the summary and the comment are both made of.

export interface Report {
  result: Result;
  findings: Findings;
  links: Links;
}

/** The order in which parts are given room. */
export const RANK = { regressions: 0, errors: 1, context: 2, accepted: 3, table: 4, explanations: 5, rest: 6 };

/** More regressions than this are listed in one table, with the rest of what there is to say folded away. */
const MOST_UNFOLDED = 3;

const MARKS = { passed: "✅", failed: "❌", nothing_to_compare: "⚪", error: "💥" };

export const KEY = `${GAUGE_KEY} ⚠ marks rounds that vary by more than ${percent(HIGH_VARIANCE)}.`;

export function stack(rank: number, noun: string, items: string[], heading = ""): Part {
  return { rank, noun, items: items.filter(Boolean), frame: (kept) => paragraphs(heading, kept.join("\n\n")) };
}

export function headline({ result, findings }: Report): string {
  return `## ${MARKS[result.status]} Duel: ${verdictOf(result, findings)}`;
}

/** The two commits, the Ruby, the time taken and the link to the run, of which a result may lack any. */
export function provenance({ result, links }: Report): string {
  const { baseline, candidate, shard, seconds } = result;
  return [
    baseline.commit && `Baseline ${commitLink(baseline.commit, links)}`,
    candidate.commit && `Candidate ${commitLink(candidate.commit, links)}`,
    candidate.ruby && candidate.ruby === baseline.ruby && code(candidate.ruby),
    shard && `Shard ${shard.index}/${shard.count}`,
    seconds > 0 && duration(seconds * 1e9),
    links.run && `[See the run](${links.run})`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A message of several lines has a log or an example after its first. */
export function message({ result }: Report): Part {
  const [first = "", ...rest] = linesOf(result.message ?? "");
  const log = rest.join("\n").replace(/^\n+/, "");
  return stack(RANK.regressions, "message", [prose(first), log && block(log)]);
}

export function context({ result }: Report): Part[] {
  const alert = (kind: string, noun: string, sentences: string[]): Part => ({
    rank: RANK.context,
    noun,
    items: sentences.map((sentence) => `>\n> ${prose(sentence)}`),
    frame: (kept) => `> [!${kind}]\n${kept.join("\n").slice(2)}`,
  });
  return [alert("WARNING", "warning", result.warnings), alert("NOTE", "difference", differencesOf(result))];
}

export function regressions(report: Report): Part[] {
  const { regressed } = report.findings;
  const across = stack(RANK.regressions, "slowdown", [acrossSection(report.result)]);
  const parts = changes(regressed, report, RANK.regressions, "regression", "### 🔴 Regressions");
  if (regressed.length <= MOST_UNFOLDED) return [...parts, across];
  const acceptAll: Part = {
    rank: RANK.explanations,
    noun: "accept line",
    items: regressed.flatMap(({ benchmark }) => linesAccepting(benchmark)).filter((line) => !line.includes("```")),
    frame: (kept) => folded(`<b>If they are all intended</b>, ${HOW_TO_ACCEPT}`, acceptBlock(kept)),
  };
  return [...parts, acceptAll, across];
}

export function accepted(report: Report): Part[] {
  return changes(report.findings.accepted, report, RANK.accepted, "accepted regression", "### 🟡 Accepted");
}

function changes(found: Finding[], { result, links }: Report, rank: number, noun: string, heading: string): Part[] {
  const each = (render: typeof regressionSection): string[] => found.map((it) => render(it, result, links));
  if (found.length <= MOST_UNFOLDED) return [stack(rank, noun, each(regressionSection))];
  return [headed(heading, found, rank, noun), stack(RANK.explanations, "explanation", each(foldedRegression))];
}

export function headed(heading: string, found: Finding[], rank: number, noun: string): Part {
  const { items, frame } = changesTable(found);
  return { rank, noun, items, frame: (kept) => paragraphs(heading, frame(kept)) };
}

export function errors({ result, findings, links }: Report): Part {
  return stack(
    RANK.errors,
    "error",
    findings.error.map((finding) => errorSection(finding, result, links)),
  );
}

/** Why benchmarks were skipped or left unsettled, and whatever else was noted of those that passed. */
export function remarks({ findings }: Report): Part[] {
  const list = (title: string, found: Finding[], say: (finding: Finding) => string[], footer = ""): Part => ({
    rank: RANK.table,
    noun: "remark",
    items: found.flatMap((it) =>
      say(it).length > 0 ? bullets([`${code(it.benchmark.name)}: ${prose(say(it).join(" "))}`]) : [],
    ),
    frame: (kept) => paragraphs(`**${title}**`, kept.join("\n"), prose(footer)),
  });
  return [
    list("Unsettled", findings.unsettled, remarksOn, UNSETTLED_ADVICE),
    list("Skipped", findings.skipped, ({ benchmark }) => linesOf(benchmark.skipped ?? "").slice(0, 2)),
    list("Notes", allOf(findings, ["improved", "same"]), remarksOn),
  ];
}

/** What the metrics said of the measures that did not regress. The others' details go with their regressions. */
export function otherDetails({ findings }: Report): Part {
  const items = allOf(findings).map(({ benchmark }) => {
    const said = detailsOf(benchmark, (measure) => !benchmark.regressed.includes(measure));
    return said.length > 0 ? paragraphs(code(benchmark.name), block(said.join("\n\n"))) : "";
  });
  const part = stack(RANK.rest, "detail", items);
  return { ...part, frame: (kept) => folded("What the metrics saw", part.frame(kept)) };
}
