import { CannotCompare } from "../failure.ts";
import { type CheckedBenchmark, type CheckedMeasure, unchecked } from "../result/checked.ts";
import { mergeChangedFiles } from "../result/reach.ts";
import type { Comparison, Judgement } from "../runners/comparison.ts";
import { Databases } from "../runners/ruby/tests/databases.ts";
import type { JudgedTests } from "../runners/ruby/tests/judge-tests.ts";
import type { Surveyed } from "../runners/ruby/tests/survey.ts";
import { bySide, type Sides } from "../sides.ts";
import { sum } from "../stats/spread.ts";
import { matchFiles } from "../trees/benchmark-files.ts";
import type { Run } from "./run.ts";
import { ofShard } from "./selection.ts";

// The application's own tests as benchmarks. They do not go through the engine's rounds, because what they measure is
// known only once they have run.

const NOT_JUDGED: JudgedTests = { benchmarks: [], removed: [], warnings: [], changed_files: null };
const NOT_SURVEYED: Surveyed = { actions: [], unloaded: [], failing: [] };

/** Compares the tests that the settings name, if there are any. @throws CannotCompare */
export async function judgeOwnTests(run: Run, comparison: Comparison): Promise<JudgedTests> {
  const files = testFiles(comparison);
  if (files.baseline.length + files.candidate.length === 0) return NOT_JUDGED;
  const { judgeTests } = await import("../runners/ruby/tests/judge-tests.ts");
  return withDatabases(run, (databases) =>
    judgeTests({ comparison, files, databases, configured: run.host?.measures ?? {} }),
  );
}

/** Runs the candidate's tests once, to see which actions they visit. @throws CannotCompare */
export async function surveyOwnTests(run: Run, comparison: Comparison): Promise<Surveyed> {
  const files = testFiles(comparison).candidate;
  if (files.length === 0) return NOT_SURVEYED;
  comparison.progress({ type: "step", text: "Running the tests" });
  const { surveyTests } = await import("../runners/ruby/tests/survey.ts");
  const surveyed = await withDatabases(run, (databases) => surveyTests(comparison, files, databases));
  return { ...surveyed, actions: surveyed.actions.filter(({ name }) => run.settings.filter?.test(name) ?? true) };
}

/** Adds what the tests showed to the judgement of the other benchmarks. */
export function withTests(judgement: Judgement, tests: JudgedTests): Judgement {
  return {
    ...judgement,
    benchmarks: [...judgement.benchmarks, ...tests.benchmarks],
    warnings: [...judgement.warnings, ...tests.warnings],
    changed_files: mergeChangedFiles(judgement.changed_files, tests.changed_files),
  };
}

/** What `duel check` shows of the tests. A test that fails would be left out of a comparison, so it is an error here. */
export function checkedTests({ actions, unloaded, failing }: Surveyed): CheckedBenchmark[] {
  const blank = unchecked({ name: "", file: null, line: null, kind: "test" });
  return [
    ...unloaded.map(({ file, error }) => ({ ...blank, name: file, file, line: null, error })),
    ...actions.map(({ request: { status, allocations, statements }, ...action }): CheckedBenchmark => {
      const queries = sum(statements.map(({ count, cached }) => count - cached));
      const measures: CheckedMeasure[] = [
        { name: "allocations", kind: "counted", value: allocations, unit: "objects" },
        { name: "active_record_queries", kind: "counted", value: queries, unit: "queries" },
      ];
      return { ...blank, ...action, outcome: status === null ? null : `status ${status}`, measures };
    }),
    ...failing.map(({ failure, ...test }) => ({ ...blank, ...test, error: failure })),
  ];
}

/** The error for a run with tests in which nothing was left to report. */
export function noActions({ filter }: Comparison["settings"]): CannotCompare {
  return new CannotCompare(
    filter
      ? `No benchmark, and no action that the tests visit, matches the filter ${filter.source}. "duel list" shows their names.`
      : "No test made a request to a controller. Name request specs, integration tests or controller tests.",
  );
}

/** Each side's own test files. A shard gets a share of the files, and so may see only some of an action's tests. */
function testFiles({ settings, versions, baselineMissing }: Comparison): Sides<string[]> {
  const { tests, shard, project } = settings;
  const files = bySide((side) =>
    side === "baseline" && baselineMissing ? [] : matchFiles(versions[side].root, tests),
  );
  const all = [...new Set([...files.baseline, ...files.candidate])];
  if (tests.length > 0 && all.length === 0) {
    throw new CannotCompare(`No tests found: nothing in ${project} matches ${tests.join(" or ")}.`);
  }
  const own = ofShard(all, shard);
  return bySide((side) => files[side].filter((file) => own.has(file)));
}

async function withDatabases<T>(run: Run, work: (databases: Databases) => Promise<T>): Promise<T> {
  const databases = new Databases(run.settings, { stateDir: run.state, cache: run.front.cache });
  return work(databases).finally(() => databases.stop());
}
