import type { BenchmarkResult } from "../result/result.ts";
import { arenasOf, coreOf, type FirstPair } from "./arenas.ts";
import { benchmarkResult, unmeasured } from "./benchmark-result.ts";
import type { Comparison, Judgement, Trees } from "./comparison.ts";
import { Contest } from "./contest.ts";
import type { Definition } from "./definition.ts";
import { explainFindings } from "./explain.ts";
import { Ledger } from "./ledger.ts";
import { type MeasureContext, measuresOf, peakMeasureOf } from "./measures.ts";
import type { Pair } from "./pair.ts";
import { measurePeak } from "./peak-memory.ts";
import { type Arena, secondsSince } from "./rounds.ts";
import type { Loaded } from "./ruby/protocol.ts";
import { RubyRig } from "./ruby/rig.ts";
import { selectBenchmarks } from "./selection.ts";
import { playStages } from "./stages.ts";

/** Measures both versions and gives every benchmark its verdict. */
export async function judge(comparison: Comparison): Promise<Judgement> {
  const { suite, settings } = comparison;
  const rig = new RubyRig(comparison);
  // The pairs that find out what the benchmarks are go on to play the first rounds.
  const firstPairs = Array.from(
    { length: suite.needsRuby ? settings.jobs : 0 },
    async (_, lane): Promise<FirstPair> => {
      const began = performance.now();
      const started = await rig.start({ core: coreOf(lane, settings.jobs), describe: lane === 0 });
      return { ...started, startSeconds: secondsSince(began) };
    },
  );
  const settled = Promise.allSettled(firstPairs);
  try {
    return await judgeSuite(comparison, rig, [...firstPairs]);
  } finally {
    await Promise.all((await settled).map((first) => first.status === "fulfilled" && first.value.pair.stop()));
  }
}

async function judgeSuite(
  comparison: Comparison,
  rig: RubyRig,
  firstPairs: (Promise<FirstPair> | undefined)[],
): Promise<Judgement> {
  const { settings, deadline, freshLayout, baselineMissing } = comparison;
  const { loaded, baseline } = (await firstPairs[0]) ?? {};
  const broken = unloadedFiles(loaded, baselineMissing ? undefined : baseline);
  const context: MeasureContext = {
    ...settings,
    configured: loaded?.suite?.measures ?? {},
    nativeChange: Boolean(freshLayout),
  };
  const contests = select(loaded, comparison, broken.length > 0).map(
    (benchmark) => new Contest(benchmark, new Ledger(measuresOf(benchmark, context), settings), baselineMissing),
  );
  const { arenas, trials } = arenasOf(comparison, rig, firstPairs);
  const elsewhere = async (making: Promise<Trees | undefined>): Promise<Arena[] | undefined> => {
    const trees = await making;
    return trees && arenasOf({ ...comparison, ...trees }).arenas;
  };
  const { finished, across, shard } = await playStages({
    ...comparison,
    arenas,
    contests,
    cleanCopy: () => elsewhere(comparison.cleanTrees()),
    freshLayout: freshLayout && (() => elsewhere(freshLayout())),
  });

  for (const contest of contests) {
    const peak = peakMeasureOf(contest.benchmark, context);
    const start = async (): Promise<Pair> => (await rig.start({ core: null, peak: true })).pair;
    if (peak && !(await measurePeak(contest, new Ledger([peak], settings), start, deadline))) {
      contest.notes.add("The time limit was reached before its peak memory was judged.");
    } else if (contest.peakLedger?.lines.size === 0) {
      contest.notes.add("Its peak memory was not judged: that needs Linux's /proc.");
    }
  }
  await explainFindings(contests, rig, comparison);
  const benchmarks = [...((settings.shard?.index ?? 1) === 1 ? broken : []), ...contests.map(benchmarkResult)];
  const defined = { baseline: baseline?.suite?.benchmarks ?? [], candidate: loaded?.suite?.benchmarks ?? [] };
  return {
    benchmarks,
    defined,
    across,
    shard,
    trials: trials(),
    warnings: finished ? [] : [cutShort(benchmarks)],
  };
}

/** Where a file did not load, that is the thing to report, and not that there is nothing to run. */
function select(loaded: Loaded | undefined, { settings }: Comparison, filesBroken: boolean): Definition[] {
  const defined = loaded?.suite?.benchmarks ?? [];
  const nothingLeft = ![...defined, ...settings.commands].some(({ name }) => settings.filter?.test(name) ?? true);
  return filesBroken && nothingLeft ? [] : selectBenchmarks(defined, settings);
}

/** A file that raises as it loads stands in the result as one benchmark. */
function unloadedFiles(candidate: Loaded | undefined, baseline: Loaded | undefined): BenchmarkResult[] {
  return (candidate?.failures ?? []).map(({ file, error }) => {
    const benchmark = { name: file, file, line: null, kind: "ruby" } as const;
    const isBroken = baseline?.failures.some((failure) => failure.file === file);
    return isBroken ? { ...unmeasured(benchmark, null), broken: error } : unmeasured(benchmark, error);
  });
}

function cutShort(benchmarks: BenchmarkResult[]): string {
  const open = benchmarks.filter(
    ({ timed, error }) => error !== null || Object.values(timed).some(({ verdict }) => verdict === "unsettled"),
  );
  const count = `${open.length} of ${benchmarks.length}`;
  return `The time limit cut this run short. Benchmarks not settled: ${count}. Raise --time-limit, or split the run with --shard.`;
}
