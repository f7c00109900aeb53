import type { BenchmarkResult, Drift, Result } from "../result/result.ts";
import { oneLine } from "../text/plain.ts";
import { change, counting } from "../text/units.ts";
import { type Part, RANK } from "./fit.ts";
import { commitLink, type Links, placeLink, shortCommit } from "./links.ts";
import { block, code, paragraphs, prose } from "./markdown.ts";
import { reproduction } from "./reproduce.ts";

// What a result says of earlier pushes: a finding's past, and drift.

const BARS = "▁▂▃▄▅▆▇█";

/** A chart spans at least this ratio, so that noise looks flat. */
export const LEAST_RANGE = 1.05;

const MOST_CHARTS = 3;

export const DRIFT_MEANING =
  "No single push was stopped for this, but together they are near the limit or past it. A comparison with the old commit confirmed it. Drift fails nothing, and is reported once.";

export type Drifted = BenchmarkResult & { drift: Drift };

/** A bar for each ratio. The lowest gets the lowest bar. */
export function bars(ratios: number[]): string {
  const least = ratios.reduce((one, other) => Math.min(one, other), Number.POSITIVE_INFINITY);
  const range = ratios.reduce((most, ratio) => Math.max(most, ratio / least), LEAST_RANGE);
  return ratios.map((ratio) => BARS[Math.round((Math.log(ratio / least) / Math.log(range)) * 7)]).join("");
}

/** The benchmarks that drifted, the furthest first. */
export function driftedIn({ benchmarks }: Result): Drifted[] {
  return benchmarks.filter((it): it is Drifted => it.drift !== undefined).sort((a, b) => b.drift.ratio - a.drift.ratio);
}

/** Charts of the past of benchmarks that share a section, as Markdown. If there are several, each is named. */
export function pastCharts(benchmarks: BenchmarkResult[]): string {
  const charts = benchmarks.flatMap(({ name, past }) => {
    if (!past) return [];
    const { measure, ratios } = past;
    const subject = code(measure) + (benchmarks.length > 1 ? ` in ${code(name)}` : "");
    return `**History** of ${subject}: ${code(bars(ratios))} ${pastChange(ratios)}`;
  });
  return paragraphs(...charts.slice(0, MOST_CHARTS));
}

/** `about +3.1% over 7 pushes` */
export function pastChange(ratios: number[]): string {
  return `about ${change(ratios.at(-1) ?? 1)} over ${counting(ratios.length - 1, "push", "pushes")}`;
}

/** @param show Formats the measure's name. @param link Formats a commit. */
function driftSentence(drift: Drift, show: (text: string) => string, link: (commit: string) => string): string {
  const { measure, ratio, since, pushes } = drift;
  return `${show(measure)} ${change(ratio)} in ${counting(pushes, "push", "pushes")}, since ${link(since.commit)}`;
}

/** Drift as plain text: a sentence, and then a line for each of the commits that gave the most. */
export function driftLines(drift: Drift): string[] {
  return [
    driftSentence(drift, String, shortCommit),
    ...drift.commits.map(({ commit, ratio, subject }) => `${change(ratio)} from ${shortCommit(commit)} ${subject}`),
  ].map(oneLine);
}

/** The command that compares the benchmark with the commit from which it drifted. */
export function driftReproduction(result: Result, { name, drift }: Drifted): string {
  return reproduction({ ...result, baseline: { ...result.baseline, commit: drift.since.commit } }, [name]);
}

export function driftSections(result: Result, links: Links): Part {
  const link = (commit: string): string => commitLink(commit, links);
  const items = driftedIn(result).map((benchmark) => {
    const { name, drift } = benchmark;
    const commits = drift.commits.map((it) => `- ${change(it.ratio)} from ${link(it.commit)} ${prose(it.subject)}`);
    const command = driftReproduction(result, benchmark);
    return paragraphs(
      `### 🟠 Drift: ${placeLink(name, benchmark, result, links)}`,
      `${driftSentence(drift, code, link)}. These gave the most:`,
      commits.join("\n"),
      pastCharts([benchmark]),
      `To reproduce it:\n\n${block(command, "sh", Number.POSITIVE_INFINITY)}`,
    );
  });
  return { rank: RANK.accepted, noun: "drift", items, frame: (kept) => paragraphs(...kept, DRIFT_MEANING) };
}
