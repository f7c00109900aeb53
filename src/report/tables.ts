import { decisive, type Finding, type Outcome } from "./findings.ts";
import type { Part } from "./fit.ts";
import { gauge } from "./gauge.ts";
import { code, prose, table } from "./markdown.ts";
import { intervalText, limitText, type Reading } from "./readings.ts";

const VERDICTS: Record<Outcome, string> = {
  regressed: "🔴 regressed",
  error: "💥 error",
  accepted: "🟡 accepted",
  improved: "🟢 improved",
  unsettled: "❔ unsettled",
  skipped: "skipped",
  same: "same",
};

/** Timings that mostly repeat `cpu`, and so get a row only when they have something to add. */
const SECONDARY = ["wall", "instructions", "cpu_with_gc"];

/** Keeps a figure and its unit on one line of a narrow column. */
function unbroken(text: string): string {
  return text.replaceAll(" ", "\u00a0");
}

function row(cells: string[]): string {
  return `| ${cells.join(" | ")} |`;
}

function value(text: string): string {
  return prose(text).replace(/(?<=\d) /, "\u00a0");
}

function changeCell({ change, state, noisy, timed }: Reading): string {
  const figure = state === "regressed" || state === "improved" ? `**${unbroken(change)}**` : unbroken(change);
  const interval = timed?.interval ? `<br><sub>${unbroken(intervalText(timed))}</sub>` : "";
  return `${figure}${noisy ? "\u00a0⚠" : ""}${interval}`;
}

function figures(reading: Reading): string[] {
  const { values, timed } = reading;
  const drawn = timed ? `\`${gauge(timed)}\`<br><sub>${unbroken(`limit ${limitText(timed)}`)}</sub>` : "";
  return [value(values.baseline), value(values.candidate), changeCell(reading), drawn];
}

const FIGURES = ["Baseline", "Candidate", "Change", "Against the limit"];

export function measuresTable(readings: Reading[]): string {
  return table([["Measure", ...FIGURES], ...readings.map((it) => [code(it.measure), ...figures(it)])], "lrrrc");
}

/** A row for each measure that decided a benchmark's outcome. */
export function changesTable(findings: Finding[]): Pick<Part, "items" | "frame"> {
  const items = findings.map((finding) => {
    const rows = decisive(finding).map((reading) => [code(reading.measure), ...figures(reading)]);
    const name = code(finding.benchmark.name);
    return (rows.length > 0 ? rows : [[]]).map((cells, index) => row([index === 0 ? name : "", ...cells])).join("\n");
  });
  return { items, frame: (kept) => [table([["Benchmark", "Measure", ...FIGURES]], "llrrrc"), ...kept].join("\n") };
}

/** A row for each benchmark, and one more for each further timing worth showing. */
export function benchmarksTable(findings: Finding[]): Pick<Part, "items" | "frame"> {
  const header = table([["Benchmark", ...FIGURES, "Counts", "Verdict"]], "lrrrcll");
  return { items: findings.map(benchmarkRows), frame: (kept) => [header, ...kept].join("\n") };
}

/** A benchmark's timings as reports list them: its main one, then the others that have something to add. */
export function timingsOf({ readings }: Finding): Reading[] {
  const timings = readings.filter(({ timed }) => timed);
  const main = timings.find(({ measure }) => measure === "cpu") ?? timings[0];
  const adds = (it: Reading): boolean => it !== main && (it.state !== "same" || !SECONDARY.includes(it.measure));
  return main ? [main, ...timings.filter(adds)] : [];
}

/** Its counts and peak memory, less the counts of a plugin that it makes no use of. */
export function countsIn({ readings, benchmark }: Finding): Reading[] {
  return readings.filter(({ measure, timed }) => {
    const count = benchmark.counted[measure];
    return !timed && (measure === "allocations" || count?.baseline !== 0 || count.candidate !== 0);
  });
}

function benchmarkRows(finding: Finding): string {
  const { benchmark, outcome } = finding;
  const [main, ...others] = timingsOf(finding);
  const name = code(benchmark.name) + (main && main.measure !== "cpu" ? `<br><sub>${code(main.measure)}</sub>` : "");
  const counts = countsIn(finding).map(countCell).join("<br>");
  return [
    row([name, ...(main ? figures(main) : ["", "", "", ""]), counts, unbroken(VERDICTS[outcome])]),
    ...others.map((reading) => row([`↳\u00a0${code(reading.measure)}`, ...figures(reading), "", ""])),
  ].join("\n");
}

/** `20 → 21 objects`. The measure is named unless it is the usual one. */
export function countText({ values: { baseline, candidate } }: Reading): string {
  if (baseline === candidate) return candidate;
  const unit = candidate.replace(/^\S+/, "");
  return `${unit && baseline.endsWith(unit) ? baseline.slice(0, -unit.length) : baseline} → ${candidate}`;
}

function countCell(reading: Reading): string {
  const text = value(countText(reading)).replace("→ ", "→\u00a0");
  const label = reading.measure === "allocations" ? "" : `<sub>${code(reading.measure)}</sub> `;
  return label + (reading.state === "same" ? text : `**${text}**`);
}
