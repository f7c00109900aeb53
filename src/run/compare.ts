import { runLimit } from "../engine/limits.ts";
import { messageOf } from "../failure.ts";
import type { Result } from "../result/result.ts";
import { withStatus } from "../result/status.ts";
import { type Facts, noFacts, stoppedResult } from "../result/stopped.ts";
import type { Comparison, Judgement } from "../runners/comparison.ts";
import type { Definition } from "../runners/definition.ts";
import { definedInRuby } from "../runners/ruby/list.ts";
import { unbuiltExtension } from "../runners/ruby/provision/extensions.ts";
import type { Options } from "../settings/options.ts";
import type { Settings } from "../settings/settings.ts";
import { examineChange } from "./change.ts";
import { accountForDropouts } from "./dropouts/dropouts.ts";
import type { Front } from "./front.ts";
import { judge } from "./judge.ts";
import { prepare, prepareAlone, prepareForLater } from "./preparation.ts";
import { argumentsOf } from "./repeat-arguments.ts";
import { Run } from "./run.ts";
import { selectBenchmarks } from "./selection.ts";

/** Compares the project with its baseline. It never throws: a failure is a result with the status `error`. */
export async function compare(options: Options, front: Front): Promise<{ result: Result; settings: Settings }> {
  const project = new Run(options, front);
  const facts = noFacts();
  const outcome = await prepareAndJudge(project, facts)
    .catch((error: unknown) => stopped(error, project, facts))
    .catch(stoppedResult);
  await project.close();
  facts.warnings.push(...(project.host?.warnings ?? []));
  facts.plugins = project.host?.pluginNames ?? [];

  const { settings, seconds } = project;
  const limit = runLimit(settings);
  const { confidence, shard } = settings;
  const ruby = facts.baseline.ruby === facts.candidate.ruby ? undefined : settings.ruby;
  const result: Result = {
    ...outcome,
    ...facts,
    seconds,
    settings: { limit, confidence, ...facts.settings, arguments: argumentsOf(options, ruby, front.confidential) },
    shard: outcome.shard ?? (shard ? { ...shard, rounds: {} } : null),
  };
  return { result, settings };
}

/** The benchmarks that `compare` would run. @throws CannotCompare */
export async function list(options: Options, front: Front): Promise<Definition[]> {
  const project = new Run(options, front);
  try {
    await project.open();
    const version = await project.ready();
    const { settings, prepareWorker } = project;
    const defined = await definedInRuby({ version, suite: project.suite(version.tree), settings, prepareWorker });
    return selectBenchmarks(defined, settings);
  } finally {
    await project.close();
  }
}

async function prepareAndJudge(project: Run, facts: Facts): Promise<Result> {
  await project.open();
  facts.candidate.commit = project.repository.head?.commit ?? null;
  facts.settings.directory = project.repository.directory;
  const change = await examineChange(project, facts, async () => judge(await prepareAlone(project)));
  const prepared = await prepare(project, change, facts);
  const run = { project, prepared, suiteFiles: change.suiteFiles };
  const { defined: _, warnings, ...judged } = await accountForDropouts(await judgeBuilt(prepared), run, facts);
  facts.warnings.push(...warnings);
  await prepareForLater(project, facts);
  return withStatus({ schema: 1, status: "passed", message: null, unprepared: null, seconds: 0, ...facts, ...judged });
}

/** The label can accept a baseline that cannot be prepared, but never the candidate's errors, so they are looked for. */
async function stopped(error: unknown, project: Run, facts: Facts): Promise<Result> {
  const result = stoppedResult(error);
  if (result.unprepared === "baseline" && project.front.hasLabels && project.settings.acceptLabel) {
    project.front.progress({ type: "step", text: "The baseline could not be prepared. Trying the candidate alone" });
    const { benchmarks } = await judgeBuilt(await prepareAlone(project));
    result.benchmarks = benchmarks.filter((benchmark) => benchmark.error !== null);
  }
  const isCandidateSound = result.unprepared === "baseline" || result.status === "nothing_to_compare";
  // A run may stop before the project has been opened.
  if (isCandidateSound && facts.candidate.commit) await prepareForLater(project, facts);
  return result;
}

/** A baseline whose extension was never compiled would skip every benchmark and pass, so that stops the run instead. */
async function judgeBuilt(comparison: Comparison): Promise<Judgement> {
  const { baseline, candidate } = comparison.versions;
  const judgement = await judge(comparison).catch((error: unknown) => {
    throw unbuiltExtension([messageOf(error)], candidate) ?? error;
  });
  const { benchmarks } = judgement;
  const unbuilt =
    unbuiltExtension(
      benchmarks.flatMap(({ error, broken }) => error ?? broken ?? []),
      candidate,
    ) ??
    unbuiltExtension(
      benchmarks.flatMap(({ skipped }) => skipped ?? []),
      baseline,
    );
  if (unbuilt) throw unbuilt;
  return judgement;
}
