import type { Result } from "../result/result.ts";
import { linesOf, oneLine } from "../text/plain.ts";
import { duration } from "../text/units.ts";
import { detailsOf } from "./details.ts";
import {
  allOf,
  changedReadings,
  type Finding,
  findingsOf,
  noticedAcross,
  OUTCOMES,
  type Outcome,
  slowerAcross,
} from "./findings.ts";
import { failureOf, type Group, groupsOf, namesOf } from "./groups.ts";
import { driftedIn, driftLines } from "./history.ts";
import { placeText } from "./links.ts";
import { nameList } from "./names.ts";
import { sharedNotes } from "./notes.ts";
import { overview, WIDEST_COLUMN } from "./overview.ts";
import { type Colour, OUTCOME_COLOURS, type Paint, painter } from "./paint.ts";
import { plainReachSentences } from "./reach.ts";
import * as sentences from "./sentences.ts";

export const STATUSES: Record<Result["status"], [Colour, string]> = {
  passed: ["green", "Passed"],
  failed: ["red", "Failed"],
  nothing_to_compare: ["green", "Passed"],
  error: ["red", "Error"],
};

/** The report that the command prints last. The most important lines come at the end, where they stay on the screen. */
export function renderText(result: Result, { color }: { color: boolean }): string {
  const paint = painter(color);
  const findings = findingsOf(result);
  const accounts = (...outcomes: Outcome[]): string[][] =>
    outcomes.flatMap((outcome) => groupsOf(findings, outcome)).map((group) => account(group, paint));
  const [colour, status] = STATUSES[result.status];
  const blocks = [
    overview(allOf(findings, OUTCOMES.toReversed()), paint),
    sentences.differencesOf(result).map(oneLine),
    result.warnings.map((warning) => `${paint("yellow", "Warning:")} ${linesOf(warning).join("\n")}`),
    [...sharedNotes(result.benchmarks)].flatMap(([note, names]) => [
      `${paint("dim", "note on")} ${nameList(names, oneLine)}:`,
      ...indented([note]),
    ]),
    ...accounts("same", "skipped", "unsettled"),
    findings.unsettled.length > 0 ? [sentences.unsettledAdvice(findings.unsettled)] : [],
    ...accounts("improved", "dropped", "broken", "noticed", "accepted", "error", "regressed"),
    ...driftedIn(result).map(({ name, drift }) => [
      `${paint("yellow", "drifted:")} ${paint("bold", oneLine(name))}`,
      ...indented(driftLines(drift)),
    ]),
    noticedAcross(result).map((it) => `${paint("cyan", "noticed:")} ${oneLine(sentences.acrossSentence(...it))}`),
    slowerAcross(result).map((entry) => oneLine(sentences.acrossSentence(...entry))),
    result.message ? linesOf(result.message) : [],
    [
      ...editsToTheCheck(result, paint),
      ...plainReachSentences(result),
      `${paint(colour, `${status}:`)} ${sentences.verdictOf(result, findings)}, ${duration(result.seconds * 1e9)}`,
    ],
  ];
  return `${blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}

/** All that the command says of a run that could not compare. */
export function renderFailure(result: Result): string {
  return [(result.message ?? "Could not compare.").trimEnd(), ...editsToTheCheck(result, painter(false))].join("\n");
}

/** Says which benchmarks the change removes, and whether it edits Duel's settings. */
function editsToTheCheck(result: Result, paint: Paint): string[] {
  const removed = result.removed.map(oneLine).join(", ");
  const edit = sentences.settingsEdit(result, oneLine);
  return [
    removed && `${paint("yellow", "Removed by this change:")} ${removed}`,
    edit && `${paint("yellow", "Warning:")} ${edit}`,
  ].filter(Boolean);
}

/** The text that follows a group's rows. It may be empty. */
export function account(group: Group, paint: Paint): string[] {
  const [first, another] = group;
  const { benchmark, outcome } = first;
  const failure = failureOf(benchmark);
  const shared = [
    sentences.MEANINGS[outcome] ?? [],
    failure === null ? [] : (outcome === "skipped" ? "On the baseline: " : "") + failure,
    benchmark.causes.map((cause) => `likely cause: ${oneLine(sentences.causeSentence(cause))}`),
  ].flat();
  const names = failure === null ? [] : [nameList(namesOf(group), oneLine)];
  const lines = another ? [...names, ...shared, ...members(group)] : [...particulars(first), ...shared];
  if (lines.length === 0) return [];
  const subject = another ? sentences.groupTitle(group) : oneLine(benchmark.name);
  const place = another || benchmark.file === null ? "" : paint("dim", ` (${oneLine(placeText(benchmark))})`);
  return [`${paint(OUTCOME_COLOURS[outcome], `${outcome}:`)} ${paint("bold", subject)}${place}`, ...indented(lines)];
}

/** Each benchmark's own lines, beside its name, or below a long one. */
function members(group: Group): string[] {
  const lengths = namesOf(group).map((name) => oneLine(name).length);
  const width = lengths.reduce((most, length) => (length > WIDEST_COLUMN ? most : Math.max(most, length)), 0);
  return group.flatMap((finding) => {
    const name = oneLine(finding.benchmark.name);
    const lines = particulars(finding).flatMap(linesOf);
    const isLong = name.length > width;
    const beside = lines.map((line, index) => `${(index === 0 && !isLong ? name : "").padEnd(width)}  ${line}`);
    return isLong && lines.length > 0 ? [name, ...beside] : beside;
  });
}

function particulars(finding: Finding): string[] {
  const { benchmark } = finding;
  const readings = changedReadings(finding);
  const detailed = (measure: string): boolean =>
    benchmark.kind === "load" || readings.some((it) => it.measure === measure);
  return [
    ...readings.map(sentences.readingSentence).map(oneLine),
    ...sentences.remarksOn(finding),
    ...detailsOf(benchmark, detailed),
  ];
}

export function indented(texts: string[]): string[] {
  return texts.flatMap(linesOf).map((text) => `  ${text}`.trimEnd());
}
