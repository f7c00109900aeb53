import { linesOf } from "../text/plain.ts";
import { duration, percent } from "../text/units.ts";
import { allOf, type Finding } from "./findings.ts";
import { type Part, RANK, stack } from "./fit.ts";
import { GAUGE_KEY } from "./gauge.ts";
import { baseOf, commitLink } from "./links.ts";
import { block, code, paragraphs, prose } from "./markdown.ts";
import { HIGH_VARIANCE } from "./readings.ts";
import { bullets, errorSection, foldedPart, MOST_UNFOLDED, type Report } from "./sections.ts";
import { detailsOf, differencesOf, remarksOn, unsettledAdvice, verdictOf } from "./sentences.ts";

// The stretches of Markdown that the summary and the comment share, besides those of changes.ts.

const MARKS = { passed: "✅", failed: "❌", nothing_to_compare: "⚪", error: "💥" };

export const KEY = `${GAUGE_KEY} ⚠ marks rounds that vary by more than ${percent(HIGH_VARIANCE)}.`;

export function headline({ result, findings }: Report): string {
  return `## ${MARKS[result.status]} Duel: ${verdictOf(result, findings)}`;
}

/** The two commits, the Ruby, the time taken and the link to the run, of which a result may lack any. */
export function provenance({ result, links }: Report): string {
  const { baseline, candidate, shard, seconds } = result;
  const base = baseOf(result);
  return [
    base && `Baseline ${commitLink(base, links)}`,
    candidate.commit && `Candidate ${commitLink(candidate.commit, links)}`,
    candidate.ruby && candidate.ruby === baseline.ruby && code(candidate.ruby),
    shard && `Shard ${shard.index}/${shard.count}`,
    seconds > 0 && `Took ${duration(seconds * 1e9)}`,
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

export function errors(report: Report): Part[] {
  const sections = report.findings.error.map((finding) => errorSection(finding, report));
  return [
    stack(RANK.errors, "error", sections.slice(0, MOST_UNFOLDED)),
    foldedPart("More errors", stack(RANK.errors, "error", sections.slice(MOST_UNFOLDED))),
  ];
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
    list("Unsettled", findings.unsettled, remarksOn, unsettledAdvice(findings.unsettled)),
    list("Skipped, as the baseline cannot run them", findings.skipped, ({ benchmark }) =>
      linesOf(benchmark.skipped ?? "").slice(0, 1),
    ),
    list("Notes", allOf(findings, ["improved", "same"]), remarksOn),
  ];
}

/** What the metrics said of the measures that did not regress. The others' details go with their regressions. */
export function otherDetails({ findings }: Report): Part {
  const items = allOf(findings).map(({ benchmark }) => {
    const said = detailsOf(benchmark, (measure) => !benchmark.regressed.includes(measure));
    return said.length > 0 ? paragraphs(code(benchmark.name), block(said.join("\n\n"))) : "";
  });
  return foldedPart("What the metrics saw", stack(RANK.rest, "detail", items));
}
