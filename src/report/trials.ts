import { amount, figure, percent } from "../text/units.ts";
import type { TrialGroup } from "../trials/summary.ts";
import type { Part } from "./fit.ts";
import { code, paragraphs, table } from "./markdown.ts";

const CAVEATS = `> **Before you read the numbers**
>
> - The load is closed-loop: each connection waits for its answer before it asks again. A stall therefore delays the requests that would have met it (coordinated omission), which understates tail latency.
> - The load generator shares the host with the server. They compete for its cores, and no network is measured.`;

/** Stands for a figure that the load tool does not give. */
const UNREPORTED = "–";

const HEADINGS = [
  "Framework",
  "Concurrency",
  "Trials",
  "Median requests/s",
  "CoV",
  "p50 (ms)",
  "p95 (ms)",
  "p99 (ms)",
  "Errors",
];

/** The caveats, then a table for each benchmark in the order of `groups`. There is no final newline. */
export function renderTrials(groups: readonly TrialGroup[]): string {
  const { items, frame } = trialTables(groups);
  return frame(items);
}

/** Renders the trials in separate pieces, for a report that may have to leave tables out. */
export function trialTables(groups: readonly TrialGroup[]): Pick<Part, "items" | "frame"> {
  const tables = new Map<string, string[][]>();
  for (const group of groups) {
    const rows = tables.get(group.benchmark) ?? [HEADINGS];
    rows.push(cells(group));
    tables.set(group.benchmark, rows);
  }
  const items = Array.from(tables, ([name, rows]) => paragraphs(`### ${code(name)}`, table(rows, "lrrrrrrrr")));
  return { items, frame: (kept) => paragraphs(CAVEATS, kept.join("\n\n"), legend(groups)) };
}

function cells(group: TrialGroup): string[] {
  const { requests_per_second: throughput } = group;
  return [
    code(group.framework),
    group.concurrency === null ? UNREPORTED : amount(group.concurrency),
    amount(group.trials),
    figure(throughput.median),
    percent(throughput.cov) + (group.high_variance ? " ⚠" : ""),
    ...[group.latency_p50_ms, group.latency_p95_ms, group.latency_p99_ms].map((latency) =>
      latency ? figure(latency.median) : UNREPORTED,
    ),
    amount(group.errors),
  ];
}

function legend(groups: readonly TrialGroup[]): string {
  const flagged = groups.find((group) => group.high_variance);
  const flag = flagged ? ` ⚠ marks one above ${percent(flagged.cov_threshold)}.` : "";
  return `Throughput and latencies are medians over trials. CoV is the standard deviation of throughput over its mean.${flag}`;
}
