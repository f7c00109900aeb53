import { CannotCompare } from "../../failure.ts";
import type { Progress } from "../../progress.ts";
import { mergeChangedFiles } from "../../result/reach.ts";
import type { BenchmarkResult } from "../../result/result.ts";
import type { Comparison, Judgement, Trees } from "../../runners/comparison.ts";
import { matchingExactly } from "../../text/pattern.ts";
import { judge } from "../judge.ts";
import type { Prepared } from "../preparation.ts";
import type { OwnSuite } from "./own-suite.ts";

const BASELINES_COPY =
  "The baseline cannot run the candidate's copy of this benchmark, so both sides ran the baseline's.";

/**
 * Returns the names of the benchmarks that work in the baseline's own version. The baseline runs as both sides for one
 * round.
 */
export async function runOnBaseline(names: string[], suite: OwnSuite, prepared: Prepared): Promise<string[]> {
  if (names.length === 0) return [];
  const { baseline } = prepared.versions;
  const versions = { baseline, candidate: { ...baseline, side: "candidate" as const } };
  const outcome = await judgeOrSayWhy({
    ...prepared,
    ...suite.selection(names, versions),
    versions,
    prepareWorker: () => prepared.prepareWorker("baseline"),
    checksOwnCode: false,
    baselineMissing: "It was only tried.",
    progress: () => {},
    cleanTrees: async () => undefined,
    freshLayout: undefined,
  });
  if (typeof outcome === "string") return [];
  return outcome.benchmarks.flatMap(({ name, error, broken }) => (error === null && broken === null ? name : []));
}

/** Judges these skipped benchmarks again with the baseline's copy on both sides, and merges that into `first`. */
export async function withBaselinesCopy(
  first: Judgement,
  names: string[],
  suite: OwnSuite,
  prepared: Prepared,
): Promise<Judgement> {
  if (names.length === 0) return first;
  const second = await judgeBaselinesCopy(names, suite, prepared);
  const outOfTime = performance.now() >= prepared.deadline;
  const benchmarks = first.benchmarks.map((skipped): BenchmarkResult => {
    const { name, file, line } = skipped;
    if (!names.includes(name)) return skipped;
    const again = typeof second === "string" ? undefined : second.benchmarks.find((it) => it.name === name);
    // A benchmark that ran out of time keeps that error. Reporting it as skipped would let it pass.
    if (again && again.skipped === null && again.broken === null && (again.error === null || outOfTime)) {
      return { ...again, file, line, notes: [BASELINES_COPY, ...again.notes] };
    }
    const why =
      typeof second === "string" ? second : reasonIn(again ?? second.benchmarks.find((it) => it.name === file));
    const note = `The baseline's copy does not run on both sides either. ${why.split("\n")[0]}`;
    return { ...skipped, notes: [...skipped.notes, note] };
  });
  return { ...(typeof second === "string" ? first : joined(first, second)), benchmarks };
}

/** `first`, with its skipped benchmarks judged again if the baseline lacked inputs that git ignores. */
export async function withLargeInputs(first: Judgement, prepared: Prepared): Promise<Judgement> {
  const names = first.benchmarks.flatMap(({ name, skipped }) => (skipped === null ? [] : name));
  if (names.length === 0 || prepared.baselineMissing || !(await prepared.giveLargeInputs())) return first;
  const settings = { ...prepared.settings, filter: matchingExactly(names), shard: undefined };
  const second = await judge({ ...prepared, settings });
  const again = new Map(second.benchmarks.map((it) => [it.name, it]));
  const benchmarks = first.benchmarks.map((it) => again.get(it.name) ?? it);
  return { ...joined(first, second), benchmarks, defined: second.defined };
}

function joined(first: Judgement, second: Judgement): Judgement {
  const warnings = first.warnings.length > 0 ? first.warnings : second.warnings;
  const files = mergeChangedFiles(first.changed_files, second.changed_files);
  return { ...first, warnings, trials: [...first.trials, ...second.trials], changed_files: files };
}

async function judgeBaselinesCopy(names: string[], suite: OwnSuite, prepared: Prepared): Promise<Judgement | string> {
  prepared.progress({ type: "step", text: "Trying the baseline's copy of the benchmarks that it could not run" });
  const clean = await prepared.cleanTrees();
  if (!clean) return "No copy of the candidate could be made to run it in.";
  suite.layOver(clean.versions.candidate);
  const { settings, ...selected } = suite.selection(names, clean.versions);
  const trees: Trees = { ...clean, ...selected };
  const { freshLayout } = prepared;
  return judgeOrSayWhy({
    ...prepared,
    ...trees,
    settings,
    cleanTrees: async () => trees,
    // Layouts are built in these same two trees.
    freshLayout: freshLayout && (async () => (await freshLayout()) && trees),
  });
}

/** What fails here is the baseline's copy of a benchmark, which is no error of the change and is not told as one. */
function judgeOrSayWhy(comparison: Comparison): Promise<Judgement | string> {
  const progress: Progress = (event) => event.type === "failure" || comparison.progress(event);
  return judge({ ...comparison, progress }).catch((error: unknown) => {
    if (error instanceof CannotCompare) return error.message;
    throw error;
  });
}

function reasonIn(result: BenchmarkResult | undefined): string {
  return result?.error ?? result?.broken ?? result?.skipped ?? "The candidate does not define it.";
}
