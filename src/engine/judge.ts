import { availableParallelism } from "node:os";
import { createCommandRig } from "../commands/rig.ts";
import { createLoadRig } from "../load/rig.ts";
import type { BenchmarkResult } from "../result/result.ts";
import { benchmarkResult, unmeasured } from "./benchmark-result.ts";
import type { Comparison, Judgement } from "./comparison.ts";
import { Contest } from "./contest.ts";
import type { Definition } from "./definition.ts";
import { explainRegressions } from "./explain.ts";
import { Ledger } from "./ledger.ts";
import { type MeasureContext, measuresOf, peakMeasureOf } from "./measures.ts";
import type { Pair } from "./pair.ts";
import { measurePeak } from "./peak-memory.ts";
import { type Arena, secondsSince } from "./rounds.ts";
import type { Loaded } from "./ruby/protocol.ts";
import { RubyRig } from "./ruby/rig.ts";
import { selectBenchmarks } from "./selection.ts";
import { playStages } from "./stages.ts";

interface FirstPair {
  pair: Pair;
  loaded: Loaded;
  baseline?: Loaded;
  startSeconds: number;
}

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
  const { settings, deadline } = comparison;
  const nativeChange = comparison.freshLayout !== undefined;
  const { loaded, baseline } = (await firstPairs[0]) ?? {};
  const broken = brokenFiles(loaded);
  const context: MeasureContext = { configured: loaded?.suite?.measures ?? {}, limit: settings.limit, nativeChange };
  const contests = select(loaded, comparison, broken.length > 0).map(
    (benchmark) =>
      new Contest(benchmark, new Ledger(measuresOf(benchmark, context), settings), comparison.baselineMissing),
  );
  const commands = createCommandRig(comparison);
  const load = createLoadRig(comparison);
  const arenas: Arena[] = [
    {
      lanes: settings.jobs,
      holds: (contest) => contest.benchmark.kind === "ruby" && !contest.sizing?.threaded,
      start: (lane) => firstPairs.splice(lane, 1, undefined)[0] ?? rig.start({ core: coreOf(lane, settings.jobs) }),
    },
    // Threads, processes and servers may use every core, and two copies of a command may write to the same files.
    { lanes: 1, holds: ofKind("ruby"), start: () => rig.start({ core: null }) },
    { lanes: 1, holds: ofKind("process"), start: async () => ({ pair: await commands.start() }) },
    { lanes: 1, holds: ofKind("load"), start: async () => ({ pair: await load.start() }) },
  ];
  const { finished, across, shard } = await playStages({ ...comparison, arenas, contests });

  for (const contest of contests) {
    const peak = peakMeasureOf(contest.benchmark, context);
    const start = async (): Promise<Pair> => (await rig.start({ core: null, peak: true })).pair;
    if (peak && !(await measurePeak(contest, new Ledger([peak], settings), start, deadline))) {
      contest.notes.push("The time limit was reached before its peak memory was judged.");
    } else if (contest.peakLedger?.lines.size === 0) {
      contest.notes.push("Its peak memory was not judged: that needs Linux's /proc.");
    }
  }
  await explainRegressions(contests, rig, comparison);
  const benchmarks = [...((settings.shard?.index ?? 1) === 1 ? broken : []), ...contests.map(benchmarkResult)];
  const defined = { baseline: baseline?.suite?.benchmarks ?? [], candidate: loaded?.suite?.benchmarks ?? [] };
  return {
    benchmarks,
    defined,
    across,
    shard,
    trials: load.trials(),
    warnings: finished ? [] : [cutShort(benchmarks)],
  };
}

/** Where a file did not load, that is the thing to report, and not that there is nothing to run. */
function select(loaded: Loaded | undefined, { settings }: Comparison, filesBroken: boolean): Definition[] {
  const defined = loaded?.suite?.benchmarks ?? [];
  const nothingLeft = ![...defined, ...settings.commands].some(({ name }) => settings.filter?.test(name) ?? true);
  return filesBroken && nothingLeft ? [] : selectBenchmarks(defined, settings);
}

function brokenFiles(loaded: Loaded | undefined): BenchmarkResult[] {
  return (loaded?.failures ?? []).map(({ file, error }) =>
    unmeasured({ name: file, file, line: null, kind: "ruby" }, error),
  );
}

function ofKind(kind: Definition["kind"]): Arena["holds"] {
  return (contest) => contest.benchmark.kind === kind;
}

/** With a core for every pair and none to spare, each keeps to its own, so that both twins meet the same one. */
function coreOf(lane: number, lanes: number): number | null {
  return lanes > 1 && lanes === availableParallelism() ? lane : null;
}

function cutShort(benchmarks: BenchmarkResult[]): string {
  const open = benchmarks.filter(
    ({ timed, error }) => error !== null || Object.values(timed).some(({ verdict }) => verdict === "unsettled"),
  );
  const count = `${open.length} of ${benchmarks.length}`;
  return `The time limit cut this run short. Benchmarks not settled: ${count}. Raise --time-limit, or split the run with --shard.`;
}
