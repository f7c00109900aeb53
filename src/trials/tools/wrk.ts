import { CannotCompare } from "../../failure.ts";
import { sum } from "../../stats/spread.ts";
import type { ToolRun } from "./run.ts";

const START = /^(?=[ \t]*Running +\S+ test @ .*\s+\d+ threads)/m;
const MILLISECONDS: Record<string, number> = { us: 1e-3, ms: 1, s: 1e3, m: 60e3, h: 3600e3 };

export function isWrk(text: string): boolean {
  return START.test(text);
}

/** The reports that wrk or wrk2 printed, of which a file may hold several. */
export function wrkRuns(file: string, anyText: string): ToolRun[] {
  const text = anyText.replace(/\r\n?/g, "\n").replace(/[^\S\n]+/g, " ");
  const reports = text.split(START).filter(isWrk);
  return reports.map((report, index) => {
    const needed = (pattern: RegExp, what: string): string => {
      const found = pattern.exec(report)?.[1];
      if (found === undefined) throw new CannotCompare(`${file}: wrk's report ${index + 1} lacks ${what}.`);
      return found;
    };
    const percentile = (rank: number): number | null => {
      if (!report.includes("Latency Distribution")) return null;
      const time = needed(
        new RegExp(`^ ?${rank}(?:\\.0+)?% (\\d+\\.\\d+(?:us|ms|s|m|h)) ?$`, "m"),
        `its ${rank}% line`,
      );
      return Number.parseFloat(time) * (MILLISECONDS[time.replace(/^[\d.]+/, "")] ?? 1);
    };
    const failures = report.match(/^ ?(Socket errors|Non-2xx or 3xx responses):.*/gm) ?? [];
    return {
      target: needed(/test @ (\S+)/, "an address"),
      concurrency: Number(needed(/threads and ([1-9]\d*) connections/, "the number of connections")),
      requests_per_second: Number(needed(/^ ?Requests\/sec: (\d+\.\d+) ?$/m, 'the line "Requests/sec:"')),
      latency_ms: { p50: percentile(50), p95: null, p99: percentile(99) },
      errors: sum(failures.flatMap((line) => line.replace(/^.*?:/, "").match(/\d+/g) ?? []).map(Number)),
    };
  });
}
