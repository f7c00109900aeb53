import type { Measure } from "../engine/measures.ts";
import type { Benchmark, Reply, Sample } from "../engine/runner.ts";
import { type Checked, type CheckedBenchmark, type CheckedMeasure, unchecked } from "../result/checked.ts";
import { stoppedResult } from "../result/stopped.ts";
import { runnersFor } from "../runners/all.ts";
import type { Comparison } from "../runners/comparison.ts";
import type { Definition } from "../runners/definition.ts";
import type { Solo } from "../runners/runner.ts";
import { soloOf } from "../runners/solo.ts";
import type { Options } from "../settings/options.ts";
import type { Front } from "./front.ts";
import { benchmarkOf, findAll, select } from "./judge.ts";
import { nothingToRun } from "./no-benchmarks.ts";
import { checkedTests, noActions, surveyOwnTests } from "./own-tests.ts";
import { prepareAlone } from "./preparation.ts";
import type { Run } from "./run.ts";
import { RunScope } from "./scope.ts";

/** A call that takes longer than this is not made a third time. */
const QUICK_NS = 100e6;

/** Shorter calls are repeated for about this long, as reading the clock would otherwise be most of their time. */
const SAMPLE_NS = 100e3;

/** Runs each benchmark on the candidate alone, and judges nothing. It never throws. */
export async function check(options: Options, front: Front): Promise<Checked> {
  const scope = new RunScope(options, front);
  const benchmarks: CheckedBenchmark[] = [];
  const message = await scope
    .open()
    .then(async (run) => {
      run.front.progress({ type: "step", text: "Preparing the project" });
      await checkAll(run, await prepareAlone(run), benchmarks);
    })
    .then(
      () => null,
      (error: unknown) => stoppedResult(error).message,
    );
  await scope.close();
  const status = message !== null ? "error" : benchmarks.some(({ error }) => error !== null) ? "failed" : "passed";
  const warnings = [...(scope.run?.host?.warnings ?? [])];
  return scope.localFiles.redact({ status, message, seconds: scope.seconds, warnings, benchmarks });
}

/** Adds to `checked` as it goes, so that a failure does not lose what was found before it. */
export async function checkAll(run: Run, comparison: Comparison, checked: CheckedBenchmark[]): Promise<void> {
  const kinds = Object.entries(runnersFor(comparison)).map(([kind, runner]) => ({
    kind,
    runner,
    solo: soloOf(runner),
  }));
  try {
    const found = await findAll(kinds.map(({ solo }) => solo));
    checked.push(...found.unloaded.map((file) => ({ ...unchecked(file), error: file.error })));
    checked.push(...checkedTests(await surveyOwnTests(run, comparison)));
    const { commands, tests } = run.settings;
    if (found.defined.candidate.length + commands.length + tests.length + checked.length === 0) {
      throw nothingToRun(run);
    }
    const selected = select(found, comparison);
    if (tests.length > 0 && selected.length + checked.length === 0 && !run.settings.shard)
      throw noActions(run.settings);
    for (const { kind, runner, solo } of kinds) {
      const own = selected.filter((it) => it.kind === kind).map((it) => benchmarkOf(it, runner, found, comparison));
      for await (const one of checkInTurn(own, solo, runner.abilities.repeatsCalls, comparison)) checked.push(one);
      await solo.stop();
    }
  } finally {
    await Promise.all(kinds.map(({ runner, solo }) => solo.stop().then(() => runner.stop?.())));
  }
}

/** The benchmarks share their processes, until one of them loses those or needs its own. */
async function* checkInTurn(
  benchmarks: (Definition & Benchmark)[],
  solo: Solo,
  repeatsCalls: boolean,
  { progress }: Comparison,
): AsyncGenerator<CheckedBenchmark> {
  for (const sequence of new Set(benchmarks.map((it) => it.sequence))) {
    for (const benchmark of benchmarks.filter((it) => it.sequence === sequence)) {
      progress({ type: "step", text: `Running ${benchmark.name}` });
      yield await checkOne(benchmark, solo, repeatsCalls);
    }
    await solo.stop();
  }
}

/**
 * A first call may compile templates and fill caches, so the figures come from a later one. That also shows a benchmark
 * that cannot be repeated.
 */
async function checkOne(
  benchmark: Definition & Benchmark,
  solo: Solo,
  repeatsCalls: boolean,
): Promise<CheckedBenchmark> {
  const replies: Reply[] = [];
  const take = async (replying: Promise<Reply>): Promise<Sample | undefined> => {
    const reply = await replying;
    replies.push(reply);
    return reply.state === "done" ? reply.samples.at(-1) : undefined;
  };
  const failure = (): string | null => replies.find((reply) => reply.state !== "done")?.error ?? null;
  const isLost = (): boolean => replies.some(({ state }) => state === "lost");

  let n = benchmark.iterations ?? 1;
  const first = await take(solo.open(benchmark));
  let last = failure() === null ? await take(solo.sample(benchmark, { n, collector: "on" })) : undefined;
  if (last && repeatsCalls && last.elapsed < QUICK_NS) {
    n = benchmark.iterations ?? Math.ceil(SAMPLE_NS / (last.totals.wall || SAMPLE_NS));
    last = await take(
      solo.sample(benchmark, { n, collector: benchmark.collector ?? (benchmark.threaded ? "on" : "held") }),
    );
  }
  const onRepeating =
    repeatsCalls && first && failure() !== null ? "Its first call worked, but a later one failed: " : "";
  const measures = benchmark.measures.flatMap((it) => (last && it.source === "usual" ? figureOf(it, last, n) : []));
  const cold = last?.cached ? benchmark.measures.filter(({ source }) => source === "empty cache") : [];
  if (cold.length > 0) {
    const reply = await solo.sample(benchmark, { n: 1, collector: "on", emptyCache: true });
    // As in a comparison, failing with an empty cache is no error unless the worker is lost.
    if (reply.state === "lost") replies.push(reply);
    const [sample] = reply.state === "done" ? reply.samples : [];
    const differs = ({ total }: Measure): boolean => sample?.totals[total] !== (last?.totals[total] ?? 0) / n;
    if (sample) measures.push(...cold.filter(differs).flatMap((measure) => figureOf(measure, sample, 1)));
  }
  if (!isLost()) await take(solo.close(benchmark));
  if (isLost()) await solo.stop();

  const error = failure();
  return {
    ...unchecked(benchmark),
    error: error === null ? null : onRepeating + error,
    outcome: (first ?? last)?.outcome ?? null,
    response: (first ?? last)?.response ?? null,
    first_call: (repeatsCalls && first?.totals.wall) || null,
    measures,
    notes: last?.notes ?? [],
  };
}

function figureOf(measure: Measure, { totals }: Sample, n: number): CheckedMeasure[] {
  const { name, kind, unit } = measure;
  const total = totals[measure.total];
  if (total == null) return [];
  if (kind === "ratio") return [{ name, kind, unit, value: (total * measure.scale) / n }];
  return [{ name, kind, unit: measure.plural ?? unit, value: measure.memory ? total : total / n }];
}
