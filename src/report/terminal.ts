import type { Result } from "../result/result.ts";
import { allOf, decisive, type Finding, findingsOf, type Outcome } from "./findings.ts";
import { gauge } from "./gauge.ts";
import { linesOf, oneLine } from "./plain.ts";
import { limitText, type Reading } from "./readings.ts";
import { detailsOf } from "./sections.ts";
import { acrossSentence, differencesOf, readingSentence, remarksOn, UNSETTLED_ADVICE, verdictOf } from "./sentences.ts";
import { countsIn, countText, timingsOf } from "./tables.ts";
import { duration } from "./units.ts";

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

/** A longer name pushes its own row out of line, and not every row to the right. */
const WIDEST_COLUMN = 40;

/** What the command ends with. The most important comes last, where it is still on the screen. */
export function renderText(result: Result, { color }: { color: boolean }): string {
  const paint: Paint = (colour, text) => (color ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text);
  const findings = findingsOf(result);
  const [colour, status] = STATUSES[result.status];
  const told = allOf(findings, ["same", "skipped", "unsettled", "improved", "accepted", "error", "regressed"]);
  const across = Object.entries(result.across).filter(
    ([, { verdict }]) => verdict === "slower" || verdict === "faster",
  );
  const blocks = [
    overview(told, paint),
    ...told.map((finding) => account(finding, paint)),
    findings.unsettled.length > 0 ? [UNSETTLED_ADVICE] : [],
    across.map((entry) => oneLine(acrossSentence(...entry))),
    differencesOf(result).map(oneLine),
    result.warnings.map((warning) => `${paint("yellow", "Warning:")} ${linesOf(warning).join("\n")}`),
    result.message ? linesOf(result.message) : [],
    [`${paint(colour, `${status}:`)} ${verdictOf(result, findings)}, ${duration(result.seconds * 1e9)}`],
  ];
  return `${blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}

function overview(findings: Finding[], paint: Paint): string[] {
  const rows = findings.flatMap((finding) => {
    const { benchmark, outcome } = finding;
    const [main, ...others] = timingsOf(finding);
    const counts = countsIn(finding).map(
      (it) => (it.measure === "allocations" ? "" : `${it.measure} `) + countText(it),
    );
    return [
      { outcome, cells: [outcome, benchmark.name, ...timingCells(main), counts.join(", ")].map(oneLine) },
      ...others.map((reading) => ({ outcome, cells: ["", "", ...timingCells(reading), ""].map(oneLine) })),
    ];
  });
  const widths = (rows[0]?.cells ?? []).map((_, column) =>
    rows.reduce((widest, { cells }) => Math.max(widest, Math.min(cells[column]?.length ?? 0, WIDEST_COLUMN)), 0),
  );
  return rows.map(({ outcome, cells }) => {
    const [label = "", ...rest] = cells.map((cell, column) =>
      FIGURE_COLUMNS.includes(column) ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0),
    );
    return [paint(OUTCOME_COLOURS[outcome], label), ...rest.filter(Boolean)].join("  ").trimEnd();
  });
}

const FIGURE_COLUMNS = [3, 4, 5];

function timingCells(reading: Reading | undefined): string[] {
  if (!reading?.timed) return ["", "", "", "", ""];
  const { measure, values, change, timed } = reading;
  return [measure, values.baseline, values.candidate, change, gauge(timed)];
}

/** What there is to say of a benchmark beyond its row, which may be nothing. */
function account(finding: Finding, paint: Paint): string[] {
  const { benchmark, outcome } = finding;
  const { name, file, line, regressed, kind } = benchmark;
  const lines = [
    ...(outcome === "same" ? [] : decisive(finding).map(judged)),
    ...remarksOn(finding),
    benchmark.error ?? benchmark.skipped ?? [],
    ...detailsOf(benchmark, (measure) => kind === "load" || regressed.includes(measure)),
    ...benchmark.causes.map((cause) => oneLine(`likely cause: ${cause.file}:${cause.line}: ${cause.text}`)),
  ].flat();
  if (lines.length === 0) return [];
  const place = file === null ? "" : paint("dim", oneLine(` (${file}${line === null ? "" : `:${line}`})`));
  const title = `${paint(OUTCOME_COLOURS[outcome], `${outcome}:`)} ${paint("bold", oneLine(name))}${place}`;
  return [title, ...lines.flatMap(linesOf).map((text) => `  ${text}`.trimEnd())];
}

function judged(reading: Reading): string {
  return oneLine(readingSentence(reading) + (reading.timed ? `, limit ${limitText(reading.timed)}` : ""));
}
