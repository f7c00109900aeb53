import { type Judged, judgePlan } from "../engine/judge.ts";
import { measuresOf } from "../engine/measures.ts";
import type { Benchmark, Runners } from "../engine/runner.ts";
import { mergeChangedFiles } from "../result/reach.ts";
import type { BenchmarkResult, ChangedFile } from "../result/result.ts";
import { runnersFor, type SuiteRunners } from "../runners/all.ts";
import type { Comparison, Judgement, Trees } from "../runners/comparison.ts";
import type { Definition } from "../runners/definition.ts";
import type { Found, SuiteRunner } from "../runners/runner.ts";
import { bySide } from "../sides.ts";
import { realClock } from "../system/clock.ts";
import { selectBenchmarks } from "./selection.ts";

/** Finds the benchmarks of two prepared versions, has the engine judge them, and looks for causes. */
export async function judge(comparison: Comparison): Promise<Judgement> {
  const made: SuiteRunner[] = [];
  const makeRunners = (trees: Trees): SuiteRunners => {
    const runners = runnersFor({ ...comparison, ...trees });
    made.push(...Object.values(runners));
    return runners;
  };
  try {
    return await judgeWith(makeRunners, comparison);
  } finally {
    await stopAll(made);
  }
}

async function judgeWith(makeRunners: (trees: Trees) => SuiteRunners, comparison: Comparison): Promise<Judgement> {
  const { settings, freshLayout } = comparison;
  const runners = makeRunners(comparison);
  const found = await findAll(Object.values(runners));
  const isFirstShard = (settings.shard?.index ?? 1) === 1;
  const unloaded = isFirstShard ? found.unloaded : [];
  for (const { name, error, broken } of unloaded) {
    comparison.progress({ type: "failure", name, reason: error ?? broken ?? "", onBothSides: broken !== null });
  }
  const runnersIn = (trees: Trees | undefined): SuiteRunners | undefined => trees && makeRunners(trees);
  let lastLayout: SuiteRunners | undefined;
  const nextLayout = async (): Promise<Runners | undefined> => {
    await stopAll(Object.values(lastLayout ?? {}));
    lastLayout = runnersIn(await freshLayout?.());
    return lastLayout;
  };
  const { judged, finished, across, shard } = await judgePlan({
    ...comparison,
    benchmarks: select(found, comparison).map((it) =>
      benchmarkOf(it, runners[it.kind] as SuiteRunner, found, comparison),
    ),
    runners,
    cleanCopy: async () => runnersIn(await comparison.cleanTrees()),
    freshLayout: freshLayout && nextLayout,
    rules: settings,
    clock: realClock,
    random: Math.random,
  });
  let changedFiles: ChangedFile[] | null = null;
  for (const [kind, runner] of Object.entries(runners)) {
    const own = judged.filter(({ benchmark }) => benchmark.kind === kind);
    changedFiles = mergeChangedFiles(changedFiles, await findReach(runner, own));
    await runner.explain?.(own);
  }
  const benchmarks = [...unloaded, ...judged.map(({ result }) => result)];
  const trials = Object.values(runners).flatMap((runner) => runner.trials?.() ?? []);
  return {
    benchmarks,
    defined: found.defined,
    across,
    shard,
    trials,
    changed_files: changedFiles,
    warnings: finished ? [] : [cutShort(benchmarks)],
  };
}

/** Fills in each result's `reached`. A benchmark that failed is not called again for it. */
async function findReach(runner: SuiteRunner, judged: Judged<Definition>[]): Promise<ChangedFile[] | null> {
  const sound = judged.filter(({ result }) => result.error === null && result.broken === null);
  const { reached, files = null } = (await runner.reach?.(sound.map(({ benchmark }) => benchmark))) ?? {};
  for (const { result } of judged) result.reached = reached?.get(result.name) ?? null;
  return files;
}

async function stopAll(runners: SuiteRunner[]): Promise<void> {
  await Promise.all(runners.map((runner) => runner.stop?.()));
}

export async function findAll(runners: Pick<SuiteRunner, "find">[]): Promise<Found> {
  const all = await Promise.all(runners.flatMap((runner) => runner.find?.() ?? []));
  return {
    defined: bySide((side) => all.flatMap(({ defined }) => defined[side])),
    unloaded: all.flatMap(({ unloaded }) => unloaded),
    configured: Object.assign({}, ...all.map(({ configured }) => configured)),
  };
}

/** Having nothing to run is no error here if a file did not load, or if the change may have removed every benchmark. */
export function select({ defined, unloaded }: Found, { settings }: Comparison): Definition[] {
  const all = [...defined.candidate, ...settings.commands];
  const anyLeft = all.some(({ name }) => settings.filter?.test(name) ?? true);
  return all.length === 0 || (unloaded.length > 0 && !anyLeft) ? [] : selectBenchmarks(defined.candidate, settings);
}

export function benchmarkOf(
  definition: Definition,
  runner: SuiteRunner,
  { configured }: Found,
  { settings, freshLayout }: Comparison,
): Definition & Benchmark {
  const { methods, twins = false, ...traits } = runner.traitsOf(definition, configured);
  const context = { configured, run: settings, benchmark: definition, twins, nativeChange: freshLayout !== undefined };
  return { ...definition, ...traits, measures: measuresOf(methods, context) };
}

function cutShort(benchmarks: BenchmarkResult[]): string {
  const open = benchmarks.filter(
    ({ timed, error }) => error !== null || Object.values(timed).some(({ verdict }) => verdict === "unsettled"),
  );
  const count = `${open.length} of ${benchmarks.length}`;
  return `The time limit cut this run short. Benchmarks not settled: ${count}. Raise --time-limit, or split the run with --shard.`;
}
