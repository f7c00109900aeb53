import type { Checked, CheckedBenchmark, CheckedMeasure } from "../result/checked.ts";
import { flowed, oneLine } from "../text/plain.ts";
import { amount, bytes, counting, duration, figure, rounded, withoutDrift } from "../text/units.ts";
import { groupBy } from "./groups.ts";
import { placeText } from "./links.ts";
import { LINE_WIDTH } from "./overview.ts";
import { type Paint, painter } from "./paint.ts";
import { indented } from "./terminal.ts";

/** What `duel check` prints: the figures of the benchmarks that ran, and then every error. */
export function renderChecked({ benchmarks, warnings, seconds }: Checked, { color }: { color: boolean }): string {
  const paint = painter(color);
  const failed = benchmarks.filter(({ error }) => error !== null);
  const ran = benchmarks.filter(({ error }) => error === null);
  const errors = failed.length > 0 ? `, ${paint("red", counting(failed.length, "error"))}` : "";
  const blocks = [
    ran.flatMap((benchmark) => figuresOf(benchmark, paint)),
    warnings.flatMap((warning) => [paint("yellow", "Warning:"), ...indented([warning])]),
    ...groupBy(failed, ({ error }) => error ?? "").map((group) => [
      ...group.map((benchmark) => `${paint("red", "error:")} ${titleOf(benchmark, paint)}`),
      ...indented([group[0].error ?? ""]),
    ]),
    [`${counting(ran.length, "benchmark")} ran${errors}, ${duration(seconds * 1e9)}. Nothing was compared.`],
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}

function titleOf(benchmark: CheckedBenchmark, paint: Paint): string {
  const place = benchmark.file === null ? "" : paint("dim", ` (${oneLine(placeText(benchmark))})`);
  return paint("bold", oneLine(benchmark.name)) + place;
}

function figuresOf(benchmark: CheckedBenchmark, paint: Paint): string[] {
  const { first_call, measures, notes } = benchmark;
  // Plugins add counts to every benchmark, and most of them are zero.
  const shown = measures.filter(({ name, value }) => value !== 0 || name === "allocations");
  const phrases = (kind: CheckedMeasure["kind"]): string[] => shown.filter((it) => it.kind === kind).map(phraseOf);
  const times = [...phrases("ratio"), ...(first_call === null ? [] : [`first call ${duration(first_call)}`])];
  const lines = [times, phrases("counted")].flatMap((some) => flowed(some.map(oneLine), LINE_WIDTH));
  return [titleOf(benchmark, paint), ...indented([...outcomeOf(benchmark).map(oneLine), ...lines, ...notes])];
}

/** `status 302, redirect to /orders/1, 98 B` */
function outcomeOf({ response, outcome }: CheckedBenchmark): string[] {
  if (!response) return outcome ? [outcome] : [];
  const redirect = response.redirect === null ? "" : `, redirect to ${response.redirect}`;
  return [`status ${response.status}${redirect}, ${bytes(response.bytes)}`];
}

function phraseOf({ name, kind, value, unit }: CheckedMeasure): string {
  if (name === "peak_memory") return `${name} ${bytes(value)}`;
  if (kind === "counted") return `${name} ${amount(rounded(withoutDrift(value)))}`;
  return `${name} ${unit === "ns" ? duration(value) : figure(value)}`;
}
