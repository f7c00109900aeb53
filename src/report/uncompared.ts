import { type Part, RANK, stack } from "./fit.ts";
import { failureOf, type Group, gistOf, groupsOf, namesOf } from "./groups.ts";
import { block, code, paragraphs } from "./markdown.ts";
import { nameList } from "./names.ts";
import { foldedPart, MOST_UNFOLDED, type Report, remark, remarksOf, titleOf } from "./sections.ts";
import { groupTitle, MEANINGS } from "./sentences.ts";

// Markdown about the benchmarks that have no figures, though they should have.

export function errors(report: Report): Part[] {
  const sections = groupsOf(report.findings, "error").map((group) => failureSection("💥", group, report));
  return [
    stack(RANK.errors, "error", sections.slice(0, MOST_UNFOLDED)),
    foldedPart("More errors", stack(RANK.errors, "error", sections.slice(MOST_UNFOLDED))),
  ];
}

/** Broken, dropped and removed benchmarks. They pass, so none of them is folded away. */
export function lost(report: Report): Part[] {
  const removed: Part = {
    rank: RANK.lost,
    noun: "removed benchmark",
    items: report.result.removed.map(code),
    frame: (kept) =>
      `### ⚪ Removed\n\nThe baseline has these benchmarks, and this change does not: ${kept.join(", ")}`,
  };
  return [...passing("broken", "🟠 Broken", report), ...passing("dropped", "⚪ Dropped", report), removed];
}

function passing(outcome: "broken" | "dropped", mark: string, report: Report): Part[] {
  const groups = groupsOf(report.findings, outcome);
  const sections = groups.slice(0, MOST_UNFOLDED).map((group) => failureSection(`${mark}:`, group, report));
  const items = groups.slice(MOST_UNFOLDED).map((group) => {
    const reason = gistOf(group[0].benchmark);
    const notes = new Set(group.flatMap((it) => it.notes));
    return remark(namesOf(group), [reason, ...notes].join(" "));
  });
  const noun = `${outcome} benchmark`;
  return [
    stack(RANK.lost, noun, sections),
    { rank: RANK.lost, noun, items, frame: (kept) => `### ${mark} too\n\n${kept.join("\n")}` },
  ];
}

function failureSection(mark: string, group: Group, report: Report): string {
  const [first, another] = group;
  return paragraphs(
    `### ${mark} ${another ? groupTitle(group) : titleOf(first, report)}`,
    another && nameList(namesOf(group), code),
    MEANINGS[first.outcome],
    block(failureOf(first.benchmark) ?? "No cause was given."),
    remarksOf(group),
  );
}
