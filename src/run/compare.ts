import { runLimit } from "../engine/limits.ts";
import { CannotCompare, messageOf } from "../failure.ts";
import { tallyOf } from "../progress.ts";
import { anythingGrew } from "../report/findings.ts";
import { reachOf } from "../result/reach.ts";
import type { Result } from "../result/result.ts";
import { standingOf, withStatus } from "../result/status.ts";
import { type Facts, noFacts, stoppedResult } from "../result/stopped.ts";
import { withoutUnloaded } from "../runners/changed-dependencies.ts";
import type { Comparison, Judgement } from "../runners/comparison.ts";
import type { Definition } from "../runners/definition.ts";
import type { Listed } from "../runners/language.ts";
import type { Options } from "../settings/options.ts";
import type { Settings } from "../settings/settings.ts";
import type { Side } from "../sides.ts";
import type { CandidateSource } from "../trees/candidate-tree.ts";
import { examineChange } from "./change.ts";
import { changedCode } from "./code-under-test.ts";
import { diffOf } from "./diff.ts";
import { accountForDropouts } from "./dropouts/dropouts.ts";
import { withLargeInputs } from "./dropouts/second-run.ts";
import type { Front } from "./front.ts";
import { judge } from "./judge.ts";
import { idleRunners, nothingToRun } from "./no-benchmarks.ts";
import { judgeOwnTests, noActions, surveyOwnTests, withTests } from "./own-tests.ts";
import { prepare, prepareAlone, prepareForLater } from "./preparation.ts";
import { argumentsOf } from "./repeat-arguments.ts";
import type { Run } from "./run.ts";
import { RunScope } from "./scope.ts";
import { selectBenchmarks } from "./selection.ts";

/**
 * Compares the project with its baseline. It never throws: a failure is a result with the status `error`. One process
 * may run any number of comparisons, one after another.
 * @param candidate A commit or a folder to measure in place of the user's checkout, which is then only read. It brings
 *   its own benchmarks and settings files, unless it comes with a suite. A commit must already have been fetched.
 */
export async function compare(
  options: Options,
  front: Front,
  candidate?: string | CandidateSource,
): Promise<{ result: Result; settings: Settings }> {
  const scope = new RunScope(options, front, candidate);
  const facts = noFacts();
  const outcome = await scope
    .open()
    .then((run) => prepareAndJudge(run, facts).catch((error: unknown) => stopped(error, run, facts)))
    .catch(stoppedResult);
  await scope.close();
  facts.warnings.push(...(scope.run?.host?.warnings ?? []));
  facts.plugins = scope.run?.host?.pluginNames ?? [];

  const { settings, seconds } = scope;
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
  if (result.benchmarks.length > 0) front.progress({ type: "judged", ...tallyOf(result.benchmarks.map(standingOf)) });
  return { result: scope.localFiles.redact(result), settings };
}

/** The benchmarks that `compare` would run. @throws CannotCompare */
export async function list(options: Options, front: Front): Promise<Pick<Definition, "name" | "file" | "line">[]> {
  const scope = new RunScope(options, front);
  try {
    const run = await scope.open();
    const version = await run.ready();
    const { settings } = run;
    const listing = {
      version,
      suite: run.suite(version.tree),
      settings,
      prepareWorker: run.workerPreparer("candidate"),
    };
    const answers = await Promise.all(run.languages.map((language) => language.list(listing)));
    const found = answers.flatMap(definitionsIn);
    if (found.length + settings.commands.length + settings.tests.length === 0) throw nothingToRun(run);
    const defined = selectBenchmarks(found, settings);
    if (settings.tests.length === 0) return scope.localFiles.redact(defined);
    const all = [...defined, ...(await surveyOwnTests(run, await prepareAlone(run))).actions];
    if (all.length === 0 && !settings.shard) throw noActions(settings);
    return scope.localFiles.redact(all);
  } catch (error) {
    throw scope.withoutSecrets(error);
  } finally {
    await scope.close();
  }
}

function definitionsIn(listed: Listed | undefined): Definition[] {
  if (listed?.state === "failed") throw listed.error;
  const [failure] = listed?.failures ?? [];
  if (failure) throw new CannotCompare(`${failure.file} did not load. ${failure.error}`);
  return listed?.definitions ?? [];
}

async function prepareAndJudge(run: Run, facts: Facts): Promise<Result> {
  facts.candidate.commit = run.project.commit;
  facts.settings.directory = run.repository.directory;
  const change = await examineChange(run, facts, () => judgeAlone(run, judge));
  const { limit } = run.settings;
  if (limit !== undefined && limit >= 2 && Number.isInteger(limit)) {
    const text = `The limit is ${limit} times the baseline. For ${limit}%, set it to ${(100 + limit) / 100}`;
    run.front.progress({ type: "step", text });
  }
  const versions = await prepare(run, change, facts);
  const code = await changedCode(run, change, versions);
  const prepared = { ...versions, code, html: run.front.html, loaded: new Set<string>() };
  const tests = await judgeOwnTests(run, prepared);
  const judgement = await withLargeInputs(await judgeBuilt(prepared, run), prepared);
  const context = { run, prepared, suiteFiles: change.suiteFiles };
  const { defined: _, warnings, ...judged } = withTests(await accountForDropouts(judgement, context, facts), tests);
  facts.removed.push(...tests.removed);
  facts.dependencies = withoutUnloaded({ ...facts, ...judged }, prepared.versions, [...prepared.loaded]);
  facts.warnings.push(...warnings, ...idleRunners(run.settings, run.found));
  const isEmpty = judged.benchmarks.length + facts.removed.length === 0;
  if (isEmpty && run.settings.tests.length > 0 && !run.settings.shard) throw noActions(run.settings);
  // Only the first shard knows what was removed.
  const found = [
    judgement.defined.candidate,
    run.settings.commands,
    run.settings.tests,
    judged.benchmarks,
    facts.removed,
  ];
  if (found.every(({ length }) => length === 0) && (run.settings.shard?.index ?? 1) === 1) {
    throw nothingToRun(run);
  }
  await prepareForLater(run, facts);
  const passed = { schema: 1, status: "passed", message: null, unprepared: null, seconds: 0 } as const;
  const result = withStatus({ ...passed, ...facts, ...judged, reach: reachOf(judged.changed_files) });
  const showsDiff = run.front.html === "always" || anythingGrew(result);
  return showsDiff ? { ...result, diff: diffOf(change.paths, code.texts, result) } : result;
}

/**
 * The result of a run that ended with `error`. A label can accept a baseline that cannot be prepared, but it must not
 * hide errors in the candidate, so the candidate is then run alone to find them.
 */
async function stopped(error: unknown, run: Run, facts: Facts): Promise<Result> {
  const result = stoppedResult(error);
  if (result.unprepared === "baseline" && run.front.hasLabels && run.settings.acceptLabel) {
    run.front.progress({ type: "step", text: "The baseline could not be prepared. Trying the candidate alone" });
    const { benchmarks } = await judgeAlone(run, (alone) => judgeBuilt(alone, run));
    result.benchmarks = benchmarks.filter((benchmark) => benchmark.error !== null);
  }
  const isCandidateSound = result.unprepared === "baseline" || result.status === "nothing_to_compare";
  if (isCandidateSound) await prepareForLater(run, facts);
  return result;
}

/** Runs the candidate's tests and benchmarks with no baseline. */
async function judgeAlone(run: Run, judgeOthers: typeof judge): Promise<Judgement> {
  const alone = await prepareAlone(run);
  await surveyOwnTests(run, alone);
  return judgeOthers(alone);
}

/** Judges, but stops if a side lacks a build that it needs. Such a baseline would skip every benchmark and so pass. */
async function judgeBuilt(comparison: Comparison, { languages }: Run): Promise<Judgement> {
  const missingBuild = (side: Side, errors: string[]): CannotCompare | undefined =>
    languages.map((language) => language.missingBuild?.(errors, comparison.versions[side])).find(Boolean);
  const judgement = await judge(comparison).catch((error: unknown) => {
    throw missingBuild("candidate", [messageOf(error)]) ?? error;
  });
  const errors = judgement.benchmarks.flatMap(({ error, broken }) => error ?? broken ?? []);
  const reasonsToSkip = judgement.benchmarks.flatMap(({ skipped }) => skipped ?? []);
  const missing = missingBuild("candidate", errors) ?? missingBuild("baseline", reasonsToSkip);
  if (missing) throw missing;
  return judgement;
}
