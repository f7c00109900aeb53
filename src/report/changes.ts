import { amount } from "../text/units.ts";
import { allOf, type Finding } from "./findings.ts";
import { type Part, RANK, stack } from "./fit.ts";
import { type Group, groupsOf } from "./groups.ts";
import { paragraphs } from "./markdown.ts";
import {
  acceptBlock,
  acceptLines,
  acrossSection,
  causeLink,
  causesOf,
  changeSection,
  chartsOf,
  detailBlocks,
  explanationSection,
  foldedPart,
  HOW_TO_ACCEPT,
  MOST_UNFOLDED,
  noticedAcrossSection,
  type Report,
  remarkList,
  reproduceBlock,
} from "./sections.ts";
import { groupTitle } from "./sentences.ts";
import { changesTable } from "./tables.ts";

// Reports the benchmarks whose figures changed. A few findings get a section each, and more share a table.

const MOST_UNFOLDED_ROWS = 10;

/** The most characters in a section. A longer one might not fit in a comment, whereas a row in a table would. */
const LONGEST_SECTION = 6000;

interface Kind {
  outcome: "regressed" | "accepted" | "noticed";
  /** Starts the heading of one finding. */
  mark: string;
  /** The heading of a table of findings. */
  heading: string;
  rank: number;
  noun: string;
}

const REGRESSED: Kind = {
  outcome: "regressed",
  mark: "🔴",
  heading: "🔴 Regressions",
  rank: RANK.regressions,
  noun: "regression",
};

const ACCEPTED: Kind = {
  outcome: "accepted",
  mark: "🟡 Accepted:",
  heading: "🟡 Accepted",
  rank: RANK.accepted,
  noun: "accepted regression",
};

const NOTICED: Kind = {
  outcome: "noticed",
  mark: "🔵 Noticed:",
  heading: "🔵 Noticed",
  rank: RANK.noticed,
  noun: "noticed change",
};

export function regressions(report: Report): Part[] {
  return [...changes(REGRESSED, report), stack(RANK.regressions, "slowdown", [acrossSection(report.result)])];
}

export function accepted(report: Report): Part[] {
  return changes(ACCEPTED, report);
}

export function noticed(report: Report): Part[] {
  return [...changes(NOTICED, report), stack(RANK.noticed, "slowdown", [noticedAcrossSection(report.result)])];
}

export function improvements({ findings }: Report): Part[] {
  return tabled("### 🟢 Improvements", allOf(findings, ["improved"]), { rank: RANK.table, noun: "improvement" });
}

function changes(kind: Kind, report: Report): Part[] {
  const groups = groupsOf(report.findings, kind.outcome);
  const shared = groups.filter(({ length }) => length > 1).slice(0, MOST_UNFOLDED);
  const others = groups.filter((group) => !shared.includes(group));
  const sections = groups.length > MOST_UNFOLDED ? null : others.map(([it]) => changeSection(kind.mark, it, report));
  return [
    ...shared.flatMap((group) => oneCause(group, kind, report)),
    ...(sections?.every(({ length }) => length <= LONGEST_SECTION)
      ? [stack(kind.rank, kind.noun, sections)]
      : manyCauses(others, shared.length > 0 ? { ...kind, heading: `Other ${kind.noun}s` } : kind, report)),
  ];
}

/**
 * A section is made of parts that can be shortened, as one line can slow more benchmarks than a comment has room for.
 */
function oneCause(group: Group, kind: Kind, report: Report): Part[] {
  const lines = acceptLines(group);
  const accepting: Part = { rank: RANK.table, noun: "accept line", items: lines, frame: acceptBlock };
  const offer = `If it is intended, ${HOW_TO_ACCEPT}`;
  return [
    stack(kind.rank, "cause", [`### ${kind.mark} ${groupTitle(group)}`, causesOf(group, report)]),
    ...tabled("", group, kind),
    stack(RANK.table, "chart", [chartsOf(group)]),
    remarkList(group, RANK.table),
    foldedPart("What the metrics saw in each", stack(RANK.explanations, "detail", detailBlocks(group))),
    stack(RANK.table, "command", [reproduceBlock(group, report)]),
    lines.length > MOST_UNFOLDED_ROWS
      ? foldedPart(offer, accepting)
      : { ...accepting, frame: (kept) => `${offer}:\n\n${acceptBlock(kept)}` },
  ];
}

function manyCauses(groups: Group[], kind: Kind, report: Report): Part[] {
  const firsts = new Set(groups.map(([first]) => first));
  const causeOf = (finding: Finding): string => {
    const [cause] = finding.benchmark.causes;
    return firsts.has(finding) ? (cause ? causeLink(cause, report) : "") : "as above";
  };
  const explanations = groups.map((group) => explanationSection(group, report));
  return [
    ...tabled(`### ${kind.heading}`, groups.flat(), kind, causeOf),
    foldedPart(
      kind.outcome === "accepted" ? "Details and causes" : "Details, causes and the command that reproduces each",
      stack(RANK.explanations, "explanation", explanations),
    ),
    foldedPart(`If all are intended, ${HOW_TO_ACCEPT}`, {
      rank: RANK.table,
      noun: "accept line",
      items: acceptLines(groups.flat()),
      frame: acceptBlock,
    }),
  ];
}

function tabled(
  heading: string,
  found: Finding[],
  { rank, noun }: Pick<Part, "rank" | "noun">,
  causeOf?: (finding: Finding) => string,
): Part[] {
  const { items, frame } = changesTable(found, causeOf);
  const rest = items.slice(MOST_UNFOLDED_ROWS);
  return [
    { rank, noun, items: items.slice(0, MOST_UNFOLDED_ROWS), frame: (kept) => paragraphs(heading, frame(kept)) },
    foldedPart(`${amount(rest.length)} more`, { rank: Math.max(rank, RANK.moreRows), noun, items: rest, frame }),
  ];
}
