import fs from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { project } from "../project.ts";
import { script } from "../script.ts";

// A script prints or checks its results after a run, and may then go on to more benchmarks. Duel's own figures come from
// many processes, so every benchmark is said to have taken one microsecond.

export const SECONDS_PER_CALL = 1e-6;

/** The fields that any harness has in a summary of its samples, for samples that are all `value`. */
export function statisticsOf(value: number): Record<string, number | number[]> {
  const typical = ["min", "max", "mean", "avg", "p25", "p50", "p75", "p99", "p995", "p999"];
  const spread = ["aad", "mad", "moe", "rme", "sd", "sem", "variance", "deviation"];
  return {
    ...Object.fromEntries([...typical.map((name) => [name, value]), ...spread.map((name) => [name, 0])]),
    ...{ samples: [value, value], sample: [value, value], samplesCount: 2, ticks: 2, df: 1, critical: 12.71 },
  };
}

/**
 * A script that saves its results would put the made-up ones in the user's files. So once it has some, what it writes
 * into the project is thrown away, except while a benchmark is open.
 */
export function keepResultsOutOfProject(): void {
  const WRITERS = ["writeFile", "writeFileSync", "appendFile", "appendFileSync", "createWriteStream"];
  for (const owner of [fs, fs.promises] as unknown as Record<string, (...all: unknown[]) => unknown>[]) {
    for (const name of WRITERS) {
      const write = owner[name];
      if (write) owner[name] = (target, ...rest) => write(mayHoldResults(target) ? "/dev/null" : target, ...rest);
    }
  }
}

function mayHoldResults(target: unknown): boolean {
  if (!script.hasResults || script.isServing) return false;
  const path = target instanceof URL ? fileURLToPath(target) : typeof target === "string" ? resolve(target) : "";
  return path.startsWith(`${project.root}/`) && !path.startsWith(project.cache);
}
