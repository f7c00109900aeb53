import { flowed, oneLine } from "../text/plain.ts";
import { briefCounts, countsLeftOut, type Finding, listedTimings } from "./findings.ts";
import { gauge } from "./gauge.ts";
import { OUTCOME_COLOURS, type Paint } from "./paint.ts";
import { type Reading, valuesText } from "./readings.ts";

// The terminal's table of all benchmarks.

const HEADER = ["", "benchmark", "status", "measure", "baseline", "candidate", "change", "against the limit", "counts"];

const RIGHT_ALIGNED = ["baseline", "candidate", "change"];

/** A longer name gets a line to itself, and longer counts go below their row. */
export const WIDEST_COLUMN = 40;

/** Where lines of phrases are broken. */
export const LINE_WIDTH = 100;

/** A row's cells, or a line that runs across the columns. Either starts with a label, which may be empty. */
type Row = { cells: string[] } | { label: string; text: string };

export function overview(findings: Finding[], paint: Paint): string[] {
  if (findings.length === 0) return [];
  const rows = findings.flatMap((finding) => rowsOf(finding).map((row) => ({ outcome: finding.outcome, row })));
  const cellsIn = (row: Row): string[] => ("cells" in row ? row.cells : [row.label, " "]);
  const widths = HEADER.map((title, column) => {
    const widest = rows.reduce((most, { row }) => Math.max(most, cellsIn(row)[column]?.length ?? 0), 0);
    return widest && Math.min(Math.max(widest, title.length), WIDEST_COLUMN);
  });
  const aligned = (cells: string[]): string[] =>
    cells.flatMap((cell, column) => {
      const width = widths[column];
      if (!width) return [];
      return RIGHT_ALIGNED.includes(HEADER[column] ?? "") ? cell.padStart(width) : cell.padEnd(width);
    });
  const lines = rows.map(({ outcome, row }) => {
    const [label = "", ...rest] = aligned("cells" in row ? row.cells : [row.label, row.text]);
    return [paint(OUTCOME_COLOURS[outcome], label), ...rest].join("  ").trimEnd();
  });
  return [paint("dim", aligned(HEADER).join("  ").trimEnd()), ...lines];
}

function rowsOf(finding: Finding): Row[] {
  const { outcome } = finding;
  const name = oneLine(finding.benchmark.name);
  const isLong = name.length > WIDEST_COLUMN;
  const [main, ...others] = listedTimings(finding);
  const counts = countPhrases(finding);
  const beside = counts.join(", ").length <= WIDEST_COLUMN ? counts : counts.slice(0, 1).filter(fitsColumn);
  const cells = [String(finding.benchmark.response?.status ?? ""), ...timingCells(main), beside.join(", ")];
  const row = (label: string, name: string, rest: string[]): Row => ({ cells: [label, name, ...rest.map(oneLine)] });
  return [
    ...(isLong ? [{ label: outcome, text: name }] : []),
    ...(isLong ? (cells.some(Boolean) ? [row("", "", cells)] : []) : [row(outcome, name, cells)]),
    ...others.map((reading) => row("", "", ["", ...timingCells(reading)])),
    ...flowed(counts.slice(beside.length), LINE_WIDTH).map((text) => ({ label: "", text: `  ${text}` })),
  ];
}

function fitsColumn(text: string): boolean {
  return text.length <= WIDEST_COLUMN;
}

function countPhrases(finding: Finding): string[] {
  const shown = briefCounts(finding);
  const phrases = shown.map((it) => (it.measure === "allocations" ? "" : `${it.measure} `) + valuesText(it));
  return [...phrases.map(oneLine), ...countsLeftOut(finding, shown)];
}

function timingCells(reading: Reading | undefined): string[] {
  if (!reading?.timed) return ["", "", "", "", ""];
  const { measure, values, change, timed } = reading;
  return [measure, values.baseline, values.candidate, change, gauge(timed)];
}
