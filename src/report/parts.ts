import { LANGUAGES } from "../settings/languages.ts";
import { linesOf } from "../text/plain.ts";
import { duration, percent } from "../text/units.ts";
import { detailsOf } from "./details.ts";
import { allOf, type Finding, grew, type Outcome } from "./findings.ts";
import { type Part, RANK, stack } from "./fit.ts";
import { GAUGE_KEY } from "./gauge.ts";
import { gistOf, namesOf } from "./groups.ts";
import { baseOf, commitLink, placeLink } from "./links.ts";
import { block, code, paragraphs, prose } from "./markdown.ts";
import { sharedNotes } from "./notes.ts";
import { MOST_NAMED, rangeTexts, reachSentences, type Show } from "./reach.ts";
import { HIGH_VARIANCE } from "./readings.ts";
import { foldedPart, type Report, remark, remarkList } from "./sections.ts";
import { differencesOf, remarksOn, settingsEdit, unsettledAdvice, verdictOf } from "./sentences.ts";

// Pieces of Markdown that both the summary and the comment use. Others are in changes.ts and uncompared.ts.

const MARKS = { passed: "✅", failed: "❌", nothing_to_compare: "⚪", error: "💥" };

export const KEY = `${GAUGE_KEY} ⚠ marks rounds that vary by more than ${percent(HIGH_VARIANCE)}.`;

export function headline({ result, findings }: Report): string {
  return `## ${MARKS[result.status]} Duel: ${verdictOf(result, findings)}`;
}

/**
 * The warning that the change edits Duel's settings. It goes right under the headline, as the verdict depends on them.
 */
export function editedSettings({ result }: Report): Part {
  const sentence = settingsEdit(result, code);
  return stack(RANK.regressions, "warning", [sentence && `> [!WARNING]\n> ${sentence}`]);
}

function linking({ result, links }: Report): Show {
  return (name, place) => (place ? placeLink(name, place, result, links) : code(name));
}

/** How much of the change the benchmarks ran. */
export function reach(report: Report): Part {
  const items = reachSentences(report.result, linking(report));
  return { rank: RANK.context, noun: "sentence", items, frame: (kept) => kept.join(" ") };
}

/** The whole list of missed lines, where `reach` names only some. */
export function missedLines(report: Report): Part {
  const { result } = report;
  const missed = result.reach?.missed ?? [];
  const items = rangeTexts(result, missed.length > MOST_NAMED ? missed : [], linking(report)).map((it) => `- ${it}`);
  const list = { rank: RANK.missed, noun: "range", items, frame: (kept: string[]) => kept.join("\n") };
  return foldedPart("Changed lines that were not seen to run", list);
}

/** The two commits, the toolchains, the time taken and the link to the run, of which a result may lack any. */
export function provenance({ result, links }: Report): string {
  const { baseline, candidate, shard, seconds } = result;
  const base = baseOf(result);
  return [
    base && `Baseline ${commitLink(base, links)}`,
    candidate.commit && `Candidate ${commitLink(candidate.commit, links)}`,
    ...LANGUAGES.map((it) => candidate[it] && candidate[it] === baseline[it] && code(candidate[it])),
    shard && `Shard ${shard.index}/${shard.count}`,
    seconds > 0 && `Took ${duration(seconds * 1e9)}`,
    links.run && `[See the run](${links.run})`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** In a message of several lines, the first is a sentence and the rest are a log or an example. */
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

function titled(title: string, list: Part, footer = ""): Part {
  return { ...list, frame: (kept) => paragraphs(`**${title}**`, list.frame(kept), prose(footer)) };
}

/** The outcomes that have sections of their own. */
const PROMINENT: Outcome[] = ["regressed", "error", "accepted", "noticed", "broken", "dropped"];

/** The notes that several benchmarks share. It gives either those about benchmarks that have a section, or the rest. */
function commonNotes({ result, findings }: Report, prominent: boolean): string[] {
  const shown = new Set(namesOf(allOf(findings, PROMINENT)));
  return [...sharedNotes(result.benchmarks)]
    .filter(([, names]) => names.some((name) => shown.has(name)) === prominent)
    .map(([note, names]) => remark(names, note));
}

export function prominentNotes(report: Report): Part {
  const items = commonNotes(report, true);
  return { rank: RANK.lost, noun: "note", items, frame: (kept) => `### Notes\n\n${kept.join("\n")}` };
}

/** Why benchmarks were skipped or left unsettled, and whatever else was noted of those that passed. */
export function remarks(report: Report): Part[] {
  const { unsettled, skipped } = report.findings;
  const doubt = (finding: Finding): string[] => [remarksOn(finding).join(" ") || "See the notes."];
  const reason = ({ benchmark, notes }: Finding): string[] => [gistOf(benchmark), ...notes];
  const notes = remarkList(allOf(report.findings, ["improved", "same"]), RANK.table);
  return [
    titled("Unsettled", remarkList(unsettled, RANK.table, doubt), unsettledAdvice(unsettled)),
    titled("Skipped, as the baseline cannot run them", remarkList(skipped, RANK.table, reason)),
    titled("Notes", { ...notes, items: [...commonNotes(report, false), ...notes.items] }),
  ];
}

/** The details of the measures that did not grow. Those of the other measures are shown with their findings. */
export function otherDetails({ findings }: Report): Part {
  const items = allOf(findings).map(({ benchmark }) => {
    const said = detailsOf(benchmark, (measure) => !grew(benchmark, measure));
    return said.length > 0 ? paragraphs(code(benchmark.name), block(said.join("\n\n"))) : "";
  });
  return foldedPart("What the metrics saw", stack(RANK.rest, "detail", items));
}
