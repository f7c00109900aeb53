import { bars } from "../report/history.ts";
import { shortCommit } from "../report/links.ts";
import { code, paragraphs, table } from "../report/markdown.ts";
import { WIDEST_COLUMN } from "../report/overview.ts";
import { painter } from "../report/paint.ts";
import { oneLine } from "../text/plain.ts";
import { change, counting } from "../text/units.ts";
import type { Trend, Trends } from "./trends.ts";

// `duel history` for the terminal and as Markdown.

const MOST_BARS = 30;

const HEADER = ["benchmark", "measure", "course", "change", "confirmed drift"];

export const ESTIMATE =
  "A change is the product of many ratios, whose errors add up. Only drift was confirmed by a direct comparison.";

/** `12 pushes, from 2027-01-04 to 2027-02-01`. */
export function spanOf({ commits }: Trends): string {
  return `${counting(commits.length, "push", "pushes")}, from ${commits[0]?.date} to ${commits.at(-1)?.date}`;
}

/** The trends of each series. */
export function bySeries({ trends }: Trends): [series: string, trends: Trend[]][] {
  const names = new Set(trends.map(({ series }) => series));
  return [...names].map((name) => [name, trends.filter(({ series }) => series === name)]);
}

export function driftText({ ratio, since, commit, open }: Trend["drifts"][number]): string {
  return `${change(ratio)} in ${shortCommit(since)}..${shortCommit(commit)}${open ? "" : " (won back)"}`;
}

/** A long course is shown by commits at even distances, which include its first and its last. */
function chartOf({ pushes }: Trend): string {
  const ratios = [1, ...pushes.map(({ ratio }) => ratio)];
  const length = Math.min(ratios.length, MOST_BARS);
  return bars(Array.from({ length }, (_, bar) => ratios[Math.round((bar * (ratios.length - 1)) / (length - 1))] ?? 1));
}

function cellsOf(trend: Trend, show: (text: string) => string): string[] {
  const { name, measure, ratio, drifts } = trend;
  return [show(name), show(measure), chartOf(trend), change(ratio), drifts.map(driftText).join(", ")];
}

export function trendsText(trends: Trends, { color }: { color: boolean }): string {
  const paint = painter(color);
  const blocks = bySeries(trends).map(([series, own]) => {
    const rows = [HEADER, ...own.map((trend) => cellsOf(trend, oneLine))];
    const widths = HEADER.map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
    const padded = (cell: string, at: number): string =>
      HEADER[at] === "change" ? cell.padStart(widths[at] ?? 0) : cell.padEnd(Math.min(widths[at] ?? 0, WIDEST_COLUMN));
    const [header = "", ...lines] = rows.map((row) => row.map(padded).join("  ").trimEnd());
    const painted = lines.map((line, at) => (own[at]?.drifts.some(({ open }) => open) ? paint("yellow", line) : line));
    return [...(series ? [paint("bold", oneLine(series))] : []), paint("dim", header), ...painted].join("\n");
  });
  return [...blocks, `${spanOf(trends)}.\n${ESTIMATE}`].join("\n\n");
}

export function trendsMarkdown(trends: Trends): string {
  const header = HEADER.map((title) => title.replace(/^./, (letter) => letter.toUpperCase()));
  const blocks = bySeries(trends).flatMap(([series, own]) => [
    series && `### ${code(series)}`,
    table([header, ...own.map((trend) => cellsOf(trend, code))], "lllrl"),
  ]);
  return paragraphs(`## Duel: ${spanOf(trends)}`, ...blocks, ESTIMATE);
}
