import { independentRegressions } from "../result/growth.ts";
import { changedReadings, countsLeftOut, type Finding, listedCounts, listedTimings, type Outcome } from "./findings.ts";
import type { Part } from "./fit.ts";
import { gauge } from "./gauge.ts";
import { code, prose, table } from "./markdown.ts";
import { intervalText, type Reading, valuesText } from "./readings.ts";

type Rows = Pick<Part, "items" | "frame">;

const VERDICTS: Record<Outcome, string> = {
  regressed: "🔴 regressed",
  error: "💥 error",
  accepted: "🟡 accepted",
  noticed: "🔵 noticed",
  broken: "🟠 broken",
  dropped: "⚪ dropped",
  improved: "🟢 improved",
  unsettled: "❔ unsettled",
  skipped: "skipped",
  same: "same",
};

const FIGURES = ["Baseline", "Candidate", "Change", "Against the limit"];

export function measuresTable(readings: Reading[]): string {
  const columns = readings.some(({ limit }) => limit) ? 5 : 4;
  const cells = [["Measure", ...FIGURES], ...readings.map((reading) => [code(reading.measure), ...figures(reading)])];
  return table(
    cells.map((row) => row.slice(0, columns)),
    "lrrrc",
  );
}

/** A row for each benchmark, and one more for each further timing worth showing. */
export function benchmarksTable(findings: Finding[], countsOf = listedCounts): Rows {
  return rows(
    ["Benchmark", ...FIGURES, "Counts", "Verdict"],
    "lrrrcll",
    findings.map((it) => benchmarkRows(it, countsOf(it))),
  );
}

/**
 * A short row for each benchmark, with only the measures that changed.
 * @param causeOf A link to its likeliest cause, or nothing. The column is left out if none has one.
 */
export function changesTable(findings: Finding[], causeOf?: (finding: Finding) => string): Rows {
  const columns = causeOf && findings.some(({ benchmark }) => benchmark.causes.length > 0) ? 5 : 4;
  const items = findings.map((finding) => {
    const independent = new Set(independentRegressions(finding.benchmark));
    const readings = changedReadings(finding).filter((it) => it.state !== "regressed" || independent.has(it.measure));
    const stacked = (cell: (reading: Reading) => string): string => readings.map(cell).join("<br>");
    const cells = [stacked((it) => code(it.measure)), stacked((it) => value(valuesText(it))), stacked(changeCell(" "))];
    return row([nameCell(finding.benchmark), ...cells, causeOf?.(finding) ?? ""].slice(0, columns));
  });
  const header = ["Benchmark", "Measure", "Per iteration", "Change", "Likely cause"];
  return rows(header.slice(0, columns), "llrll".slice(0, columns), items);
}

function nameCell({ name, response }: Finding["benchmark"]): string {
  if (!response) return code(name);
  const target = response.redirect === null ? "" : `, to ${code(response.redirect)}`;
  return `${code(name)} <sub>status\u00a0${response.status}${target}</sub>`;
}

function rows(header: string[], align: string, items: string[]): Rows {
  return { items, frame: (kept) => [table([header], align), ...kept].join("\n") };
}

function row(cells: string[]): string {
  return `| ${cells.join(" | ")} |`;
}

/** Keeps a figure on one line of a narrow column. */
function unbroken(text: string): string {
  return text.replaceAll(" ", "\u00a0");
}

function value(text: string): string {
  return prose(text).replace(/(?<=[\d→]) /g, "\u00a0");
}

/** @param separator What goes between a change and its interval. */
function changeCell(separator: string): (reading: Reading) => string {
  return ({ change, state, noisy, timed }) => {
    const figure = state === "regressed" || state === "improved" ? `**${change}**` : change;
    const interval = timed?.interval ? `${separator}<sub>${intervalText(timed)}</sub>` : "";
    return unbroken(`${figure}${state === "noticed" ? " (noticed)" : ""}${noisy ? " ⚠" : ""}${interval}`);
  };
}

function figures(reading: Reading): string[] {
  const { values, timed, limit } = reading;
  const against = [timed && `\`${gauge(timed)}\``, limit && `<sub>limit ${limit}</sub>`].filter(Boolean).join("<br>");
  return [value(values.baseline), value(values.candidate), changeCell("<br>")(reading), against];
}

function benchmarkRows(finding: Finding, shown: Reading[]): string {
  const { benchmark, outcome } = finding;
  const [main, ...others] = listedTimings(finding);
  const name = nameCell(benchmark) + (main && main.measure !== "cpu" ? `<br><sub>${code(main.measure)}</sub>` : "");
  const counts = [...shown.map(countCell), ...countsLeftOut(finding, shown).map(unbroken)].join("<br>");
  return [
    row([name, ...(main ? figures(main) : ["", "", "", ""]), counts, unbroken(VERDICTS[outcome])]),
    ...others.map((reading) => row([`↳\u00a0${code(reading.measure)}`, ...figures(reading), "", ""])),
  ].join("\n");
}

function countCell(reading: Reading): string {
  const text = value(valuesText(reading));
  const label = reading.measure === "allocations" ? "" : ` <sub>${code(reading.measure)}</sub>`;
  return (reading.state === "same" ? text : `<b>${text}</b>`) + label;
}
