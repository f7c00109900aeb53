import { type Count, measuresOf } from "../../../engine/measures.ts";
import { ALLOCATIONS, type MeasureSettings } from "../../../engine/method.ts";
import type { BenchmarkResult, ChangedFile } from "../../../result/result.ts";
import { bothSides, bySide, type Sides } from "../../../sides.ts";
import { counting } from "../../../text/units.ts";
import type { Comparison } from "../../comparison.ts";
import { changedFilesOf, followedSources } from "../../workers/reach/following.ts";
import { followedFile } from "../../workers/reach/tracing-worker.ts";
import { rubyFiles } from "../reach.ts";
import { actionResult } from "./action-result.ts";
import type { Databases } from "./databases.ts";
import { type CommonTest, commonTests } from "./matching.ts";
import { rankedReadings } from "./suspects.ts";
import { Tally } from "./tally.ts";
import { TestSuite } from "./test-suite.ts";
import { Trial } from "./trial.ts";
import { leftOutWarnings, nothingMeasured, type Survey, uncomparedActions } from "./uncompared.ts";
import { QUERY_COUNTS } from "./visit.ts";

export interface TestPlan {
  comparison: Comparison;
  /** Each side's own test files, relative to the project. */
  files: Sides<string[]>;
  databases: Databases;
  /** What the project says of each measure, by name. */
  configured: Record<string, MeasureSettings>;
}

export interface JudgedTests {
  benchmarks: BenchmarkResult[];
  removed: string[];
  warnings: string[];
  changed_files: ChangedFile[] | null;
}

/** Runs each side's tests, and gives a result for each controller action that they visit. */
export async function judgeTests(plan: TestPlan): Promise<JudgedTests> {
  const { comparison } = plan;
  const { settings, versions, code } = comparison;
  const measures = measuresFor(plan);
  const isWanted = (action: string): boolean => settings.filter?.test(action) ?? true;
  const tally = new Tally(code);
  const { survey, files } = await inTrial(plan, tally, async (trial) => {
    const loaded = await trial.onBothSides((suite) => suite.load());
    const common = commonTests(
      bySide((side) => loaded[side].tests),
      comparison,
    );
    comparison.progress({ type: "step", text: `Running ${counting(common.length, "test")} on both sides` });
    const first = await trial.run(common);
    const missed = await trial.onBothSides((suite) => suite.missed());
    await trial.confirm(measures, isWanted);
    // The tests of one side alone would change what is warm, so they run last. They only show which actions they visit.
    const runs = await trial.onBothSides(async (suite, side) => {
      const others = [...loaded[side].tests.keys()].filter((index) => !first[side].has(index));
      return new Map([...first[side], ...(await suite.run(new Map(others.map((index) => [index, index]))))]);
    });
    const survey: Survey = { loaded, runs, common, tally, root: versions.candidate.root };
    const ran = [...first.candidate.values()].map((run) => run.ran);
    return { survey, files: code ? changedFilesOf(code, rubyFiles, ran, missed.candidate) : null };
  });
  await lookAgain(plan, tally, measures, isWanted);

  const roots = bySide((side) => versions[side].root);
  const isWhole = files?.every(({ traced }) => traced);
  const compared = [...tally.byAction()].map(([action, visits]) => () => {
    const reached = visits.some(({ runs }) => runs[0].candidate.reached) || (isWhole ? false : null);
    return isWanted(action) ? { ...actionResult(visits, measures, roots), reached } : [];
  });
  const { skipped, removed } = uncomparedActions(survey);
  const isSilent = compared.length === 0 && removed.length === 0 && !skipped.some(({ dropped }) => dropped);
  const isExpected = survey.common.length + survey.loaded.baseline.failures.length > 0 || skipped.length === 0;
  return {
    benchmarks: [
      ...compared.flatMap((result) => result()),
      ...skipped.filter(({ name }) => isWanted(name)),
      ...(isSilent && isExpected ? [nothingMeasured(survey)] : []),
    ].sort((one, other) => (one.name < other.name ? -1 : 1)),
    removed: removed.filter(isWanted),
    warnings: leftOutWarnings(survey),
    changed_files: compared.length > 0 ? files : null,
  };
}

/** More queries are only noticed, because those that repeat are judged apart. */
function measuresFor({ comparison, configured }: TestPlan): Count[] {
  const queries = Object.keys(QUERY_COUNTS).map((name) => {
    const own = configured[name];
    const fails = Boolean(own?.limit || own?.tolerance || own?.allowance);
    return [name, { ...own, kind: "counted", unit: ["query", "queries"], fails }] as [string, MeasureSettings];
  });
  const context = { run: comparison.settings, benchmark: {}, twins: false, nativeChange: false };
  return measuresOf([...queries.map(([name]) => ({ name })), ALLOCATIONS], {
    ...context,
    configured: { ...configured, ...Object.fromEntries(queries) },
  }).filter((measure) => measure.kind === "counted");
}

async function inTrial<T>(plan: TestPlan, tally: Tally, work: (trial: Trial) => Promise<T>): Promise<T> {
  const { comparison, databases, files } = plan;
  const followed = followedSources(comparison.code, rubyFiles).map((it) =>
    followedFile(it, comparison.versions.candidate.root, rubyFiles),
  );
  const suites = bySide(
    (side) => new TestSuite(comparison, side, databases, files[side], side === "candidate" ? followed : []),
  );
  try {
    return await work(new Trial(comparison, suites, tally));
  } finally {
    await bothSides((side) => suites[side].stop());
  }
}

/**
 * A count that regressed may come from what an earlier test left behind, or from stray files in the project. So its
 * tests run again in new processes, on a clean copy. An action with a new repeat fails whatever its counts are.
 */
async function lookAgain(
  plan: TestPlan,
  tally: Tally,
  measures: Count[],
  isWanted: (action: string) => boolean,
): Promise<void> {
  const doubted = new Map<string, CommonTest[]>();
  for (const [action, visits] of tally.byAction()) {
    if (!isWanted(action) || visits.some(({ repeats }) => repeats?.length)) continue;
    const regressed = measures.flatMap((it) => rankedReadings(visits, it)).filter(({ state }) => state === "regressed");
    if (regressed.length > 0)
      doubted.set(
        action,
        regressed.map(({ visit }) => visit.test),
      );
  }
  if (doubted.size === 0) return;
  plan.comparison.progress({ type: "step", text: "Confirming the tests' counts on a clean copy of the project" });
  const comparison = { ...plan.comparison, ...(await plan.comparison.cleanTrees()), code: undefined };
  await inTrial({ ...plan, comparison }, tally, async (trial) => {
    await trial.onBothSides((suite) => suite.load());
    const tests = [...new Set([...doubted.values()].flat())];
    // This run only warms the new processes.
    await trial.run(tests);
    for (const test of tests) tally.reopen(test);
    await trial.confirm(measures, isWanted);
  });
}
