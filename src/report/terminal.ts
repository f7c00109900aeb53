import type { Result } from "../result/result.ts";
import { linesOf, oneLine } from "../text/plain.ts";
import { duration } from "../text/units.ts";
import {
  allOf,
  decisive,
  type Finding,
  findingsOf,
  listedCounts,
  listedTimings,
  OUTCOMES,
  type Outcome,
  slowerAcross,
} from "./findings.ts";
import { gauge } from "./gauge.ts";
import { placeText } from "./links.ts";
import { type Reading, valuesText } from "./readings.ts";
import * as sentences from "./sentences.ts";

const COLOURS = { red: 31, green: 32, yellow: 33, bold: 1, dim: 2 };

type Colour = keyof typeof COLOURS;
type Paint = (colour: Colour, text: string) => string;

const OUTCOME_COLOURS: Record<Outcome, Colour> = {
  regressed: "red",
  error: "red",
  accepted: "yellow",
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

/** A longer name pushes its own row out of line, and not every row to the right. */
const WIDEST_COLUMN = 40;

/** What the command ends with. The most important comes last, where it is still on the screen. */
export function renderText(result: Result, { color }: { color: boolean }): string {
  const paint: Paint = (colour, text) => (color ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text);
  const findings = findingsOf(result);
  const accounts = (...outcomes: Outcome[]): string[][] => allOf(findings, outcomes).map((it) => account(it, paint));
  const [colour, status] = STATUSES[result.status];
  const blocks = [
    overview(allOf(findings, OUTCOMES.toReversed()), paint),
    sentences.differencesOf(result).map(oneLine),
    result.warnings.map((warning) => `${paint("yellow", "Warning:")} ${linesOf(warning).join("\n")}`),
    ...accounts("same", "skipped", "unsettled"),
    findings.unsettled.length > 0 ? [sentences.unsettledAdvice(findings.unsettled)] : [],
    ...accounts("improved", "accepted", "error", "regressed"),
    slowerAcross(result).map((entry) => oneLine(sentences.acrossSentence(...entry))),
    result.message ? linesOf(result.message) : [],
    [`${paint(colour, `${status}:`)} ${sentences.verdictOf(result, findings)}, ${duration(result.seconds * 1e9)}`],
  ];
  return `${blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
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

/** What there is to say of a benchmark beyond its row, which may be nothing. */
function account(finding: Finding, paint: Paint): string[] {
  const { benchmark, outcome } = finding;
  const readings = outcome === "same" ? [] : decisive(finding);
  const detailed = (measure: string): boolean =>
    benchmark.kind === "load" || readings.some((it) => it.measure === measure);
  const lines = [
    ...readings.map(sentences.readingSentence).map(oneLine),
    ...sentences.remarksOn(finding),
    benchmark.error ?? [],
    benchmark.skipped === null ? [] : `On the baseline: ${benchmark.skipped}`,
    ...sentences.detailsOf(benchmark, detailed),
    ...benchmark.causes.map((cause) => `likely cause: ${oneLine(sentences.causeSentence(cause))}`),
  ].flat();
  if (lines.length === 0) return [];
  const place = benchmark.file === null ? "" : paint("dim", ` (${oneLine(placeText(benchmark))})`);
  const title = `${paint(OUTCOME_COLOURS[outcome], `${outcome}:`)} ${paint("bold", oneLine(benchmark.name))}${place}`;
  return [title, ...lines.flatMap(linesOf).map((text) => `  ${text}`.trimEnd())];
}
