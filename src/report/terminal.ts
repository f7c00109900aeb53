import type { Result } from "../result/result.ts";
import { linesOf, oneLine } from "../text/plain.ts";
import { duration } from "../text/units.ts";
import { detailsOf } from "./details.ts";
import {
  allOf,
  changedReadings,
  type Finding,
  findingsOf,
  listedCounts,
  listedTimings,
  noticedAcross,
  OUTCOMES,
  type Outcome,
  slowerAcross,
} from "./findings.ts";
import { gauge } from "./gauge.ts";
import { failureOf, type Group, groupsOf, namesOf } from "./groups.ts";
import { placeText } from "./links.ts";
import { nameList } from "./names.ts";
import { sharedNotes } from "./notes.ts";
import { reachSentences } from "./reach.ts";
import { type Reading, valuesText } from "./readings.ts";
import * as sentences from "./sentences.ts";

const COLOURS = { red: 31, green: 32, yellow: 33, cyan: 36, bold: 1, dim: 2 };

type Colour = keyof typeof COLOURS;
export type Paint = (colour: Colour, text: string) => string;

const OUTCOME_COLOURS: Record<Outcome, Colour> = {
  regressed: "red",
  error: "red",
  accepted: "yellow",
  noticed: "cyan",
  broken: "yellow",
  dropped: "yellow",
  improved: "green",
  unsettled: "yellow",
  skipped: "dim",
  same: "dim",
};

const STATUSES: Record<Result["status"], [Colour, string]> = {
  passed: ["green", "Passed"],
  failed: ["red", "Failed"],
  nothing_to_compare: ["green", "Passed"],
  error: ["red", "Error"],
};

const HEADER = ["", "benchmark", "measure", "baseline", "candidate", "change", "against the limit", "counts"];

const RIGHT_ALIGNED = ["baseline", "candidate", "change"];

/** The widest that the column of names gets. A longer name shifts only its own row. */
const WIDEST_COLUMN = 40;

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
    noticedAcross(result).map((it) => `${paint("cyan", "noticed:")} ${oneLine(sentences.acrossSentence(...it))}`),
    slowerAcross(result).map((entry) => oneLine(sentences.acrossSentence(...entry))),
    result.message ? linesOf(result.message) : [],
    [
      ...editsToTheCheck(result, paint),
      ...reachSentences(result, oneLine),
      `${paint(colour, `${status}:`)} ${sentences.verdictOf(result, findings)}, ${duration(result.seconds * 1e9)}`,
    ],
  ];
  return `${blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}

/** All that the command says of a run that could not compare. */
export function renderFailure(result: Result): string {
  return [(result.message ?? "Could not compare.").trimEnd(), ...editsToTheCheck(result, painter(false))].join("\n");
}

export function painter(color: boolean): Paint {
  return (colour, text) => (color ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text);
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

function overview(findings: Finding[], paint: Paint): string[] {
  if (findings.length === 0) return [];
  const rows = findings.flatMap((finding) => cellsOf(finding).map((cells) => ({ outcome: finding.outcome, cells })));
  const widths = HEADER.map((title, column) => {
    const widest = rows.reduce((most, { cells }) => Math.max(most, cells[column]?.length ?? 0), 0);
    return widest && Math.min(Math.max(widest, title.length), WIDEST_COLUMN);
  });
  const aligned = (cells: string[]): string[] =>
    cells.flatMap((cell, column) => {
      const width = widths[column];
      if (!width) return [];
      return RIGHT_ALIGNED.includes(HEADER[column] ?? "") ? cell.padStart(width) : cell.padEnd(width);
    });
  const lines = rows.map(({ outcome, cells }) => {
    const [label = "", ...rest] = aligned(cells);
    return [paint(OUTCOME_COLOURS[outcome], label), ...rest].join("  ").trimEnd();
  });
  return [paint("dim", aligned(HEADER).join("  ").trimEnd()), ...lines];
}

function cellsOf(finding: Finding): string[][] {
  const [main, ...others] = listedTimings(finding);
  const counts = listedCounts(finding).map(
    (reading) => (reading.measure === "allocations" ? "" : `${reading.measure} `) + valuesText(reading),
  );
  return [
    [finding.outcome, finding.benchmark.name, ...timingCells(main), counts.join(", ")],
    ...others.map((reading) => ["", "", ...timingCells(reading), ""]),
  ].map((cells) => cells.map(oneLine));
}

function timingCells(reading: Reading | undefined): string[] {
  if (!reading?.timed) return ["", "", "", "", ""];
  const { measure, values, change, timed } = reading;
  return [measure, values.baseline, values.candidate, change, gauge(timed)];
}

/** The text that follows a group's rows. It may be empty. */
function account(group: Group, paint: Paint): string[] {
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

/** Each benchmark's own lines, beside its name. */
function members(group: Group): string[] {
  const widest = namesOf(group).reduce((most, name) => Math.max(most, oneLine(name).length), 0);
  const width = Math.min(widest, WIDEST_COLUMN);
  return group.flatMap((finding) =>
    particulars(finding)
      .flatMap(linesOf)
      .map((line, index) => `${(index === 0 ? oneLine(finding.benchmark.name) : "").padEnd(width)}  ${line}`),
  );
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
