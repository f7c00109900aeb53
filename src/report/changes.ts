import { linesAccepting } from "../result/acceptance.ts";
import { amount } from "../text/units.ts";
import type { Finding } from "./findings.ts";
import { type Part, RANK, stack } from "./fit.ts";
import { placeText } from "./links.ts";
import { paragraphs } from "./markdown.ts";
import {
  acceptBlock,
  acrossSection,
  causeLink,
  explanationSection,
  foldedPart,
  HOW_TO_ACCEPT,
  MOST_UNFOLDED,
  type Report,
  regressionSection,
} from "./sections.ts";
import { changesTable } from "./tables.ts";

// Regressions and improvements: a section each while they are few, and else a table.

const MOST_UNFOLDED_ROWS = 10;

/** Characters. A longer section might not fit in a comment, where its row in a table would. */
const LONGEST_SECTION = 6000;

export function regressions(report: Report): Part[] {
  const { regressed } = report.findings;
  const across = stack(RANK.regressions, "slowdown", [acrossSection(report.result)]);
  const sections = sectionsOf(regressed, report);
  if (sections) return [stack(RANK.regressions, "regression", sections), across];
  const lines = regressed.flatMap(({ benchmark }) => linesAccepting(benchmark));
  return [
    ...tabled(paragraphs("### 🔴 Regressions", commonCause(report)), regressed, report, RANK.regressions, "regression"),
    explanations("Details, causes and the command that reproduces each", regressed, report),
    foldedPart(`If all are intended, ${HOW_TO_ACCEPT}`, {
      rank: RANK.table,
      noun: "accept line",
      items: lines,
      frame: acceptBlock,
    }),
    across,
  ];
}

export function accepted(report: Report): Part[] {
  const found = report.findings.accepted;
  const sections = sectionsOf(found, report);
  if (sections) return [stack(RANK.accepted, "accepted regression", sections)];
  return [
    ...tabled("### 🟡 Accepted", found, report, RANK.accepted, "accepted regression"),
    explanations("Details and causes", found, report),
  ];
}

export function improvements(report: Report): Part[] {
  return tabled("### 🟢 Improvements", report.findings.improved, report, RANK.table, "improvement");
}

function sectionsOf(found: Finding[], report: Report): string[] | undefined {
  if (found.length > MOST_UNFOLDED) return undefined;
  const sections = found.map((finding) => regressionSection(finding, report));
  return sections.every(({ length }) => length <= LONGEST_SECTION) ? sections : undefined;
}

function tabled(heading: string, found: Finding[], report: Report, rank: number, noun: string): Part[] {
  const causeOf = ({ benchmark: { causes } }: Finding): string => (causes[0] ? causeLink(causes[0], report) : "");
  const { items, frame } = changesTable(found, causeOf);
  const rest = items.slice(MOST_UNFOLDED_ROWS);
  return [
    { rank, noun, items: items.slice(0, MOST_UNFOLDED_ROWS), frame: (kept) => paragraphs(heading, frame(kept)) },
    foldedPart(`${amount(rest.length)} more`, { rank, noun, items: rest, frame }),
  ];
}

function explanations(summary: string, found: Finding[], report: Report): Part {
  const sections = found.map((finding) => explanationSection(finding, report));
  return foldedPart(summary, stack(RANK.explanations, "explanation", sections));
}

/** The line that is blamed for the most regressions, if one is blamed for several. */
function commonCause(report: Report): string {
  const causes = report.findings.regressed.flatMap(({ benchmark }) => benchmark.causes[0] ?? []);
  const blamed = new Map<string, number>();
  for (const place of causes.map(placeText)) blamed.set(place, (blamed.get(place) ?? 0) + 1);
  const [place, count] = [...blamed].reduce((most, next) => (next[1] > most[1] ? next : most), ["", 1]);
  const cause = causes.find((it) => placeText(it) === place);
  return cause ? `${causeLink(cause, report)} is the likeliest cause of ${amount(count)} of them.` : "";
}
