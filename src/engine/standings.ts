import { type Standing, type Tally, tallyOf } from "../progress.ts";
import { standingOf } from "../result/status.ts";
import { benchmarkResult, withPeakMemory } from "./benchmark-result.ts";
import type { BenchmarkRun } from "./benchmark-run.ts";
import type { Benchmark } from "./runner.ts";

/** How far a run has come. Only once it is `over` has every suspect had its second look. */
export type Phase = "measuring" | "confirming" | "over";

interface Entry {
  /** A benchmark's main run, and then the one for its peak memory if it has that. */
  runs: BenchmarkRun[];
  /** Its standing, with the number of rounds that it had then. */
  known?: { rounds: number; standing: Standing | undefined };
}

/** Says where the benchmarks of a run stand, in the terms of the final report. */
export class Standings {
  private readonly entries: Entry[];

  constructor(runs: BenchmarkRun[]) {
    const entries = new Map<Benchmark, Entry>(runs.map(({ benchmark }) => [benchmark, { runs: [] }]));
    for (const run of runs) entries.get(run.benchmark)?.runs.push(run);
    this.entries = [...entries.values()];
  }

  /** A round may be of one benchmark in thousands, so only those that have had one since are looked at again. */
  tally(phase: Phase): Tally {
    return tallyOf(
      this.entries.map((entry) => {
        const ending = entry.runs[0]?.ending;
        if (ending) return ending.state === "skipped" ? "skipped" : "failed";
        const rounds = entry.runs.reduce((total, run) => total + run.rounds, 0);
        if (phase === "over" || entry.known?.rounds !== rounds) {
          entry.known = { rounds, standing: standingIn(phase, entry.runs) };
        }
        return entry.known.standing;
      }),
    );
  }

  /** Call this when the stage changes, as a benchmark that is not settled may then move without a round. */
  forget(): void {
    for (const entry of this.entries) if (entry.known?.standing !== "settled") entry.known = undefined;
  }
}

function standingIn(phase: Phase, runs: BenchmarkRun[]): Standing | undefined {
  const open = phase === "over" ? [] : runs.filter(({ needs, taker }) => needs > 0 || taker.awaitsTrace);
  if (open.length > 0) return open.some(({ evidence }) => evidence.isConfirming) ? "suspect" : undefined;
  if (phase === "measuring" && runs.some(isSuspect)) return "suspect";
  const result = runs.map(benchmarkResult).reduce(withPeakMemory);
  const awaitsSecondLook = phase === "confirming" && result.regressed.length + result.noticed.length > 0;
  return awaitsSecondLook ? "suspect" : standingOf(result);
}

function isSuspect({ ending, evidence }: BenchmarkRun): boolean {
  const { failing, noticing } = evidence.suspects;
  return !ending && failing.length + noticing.length > 0;
}
