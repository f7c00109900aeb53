import type { BenchmarkResult } from "../../result/result.ts";
import type { Facts } from "../../result/stopped.ts";
import type { Judgement } from "../../runners/comparison.ts";
import type { Definition } from "../../runners/definition.ts";
import type { SuiteFiles } from "../../trees/suite-files.ts";
import type { Prepared } from "../preparation.ts";
import type { Run } from "../run.ts";
import { OwnSuite } from "./own-suite.ts";
import { runOnBaseline, withBaselinesCopy } from "./second-run.ts";
import { type Clues, formerPath, isEdited, isNew } from "./touched.ts";

/**
 * Accounts for the benchmarks that a run did not compare: those that the change removed, those that were skipped, and
 * those that raise on both sides.
 * @param facts Gains what was removed, and the files in which a benchmark's settings were edited.
 */
export async function accountForDropouts(
  judgement: Judgement,
  { run, prepared, suiteFiles }: { run: Run; prepared: Prepared; suiteFiles: SuiteFiles },
  facts: Facts,
): Promise<Judgement> {
  const { benchmarks, defined } = judgement;
  if (prepared.baselineMissing) return judgement;
  const suite = new OwnSuite(run, prepared, suiteFiles);
  const differs = await suite.differs();
  const own =
    differs || benchmarks.some(({ skipped, broken }) => skipped !== null || broken !== null)
      ? await suite.restore(defined.candidate)
      : { definitions: defined.baseline, unloaded: [] };
  const clues: Clues = { prepared, own, candidates: defined.candidate, workflow: run.front.workflow };
  facts.removed = removed(clues, judgement, run);
  facts.edited_settings = [...new Set([...facts.edited_settings, ...withEditedSettings(clues)])];

  // If its file loads only on the candidate, nothing shows that a benchmark was broken already.
  const isUntried = ({ name, file }: BenchmarkResult): boolean =>
    file !== null && name !== file && !own.definitions.some((definition) => definition.name === name);
  const untouched = benchmarks.filter(
    (it) => it.broken !== null && !isUntried(it) && !isNew(it, clues) && !isEdited(it, clues),
  );
  const sound = differs || suite.wasOverlaid ? await runOnBaseline(namesOf(untouched), suite, prepared) : [];
  const marked = benchmarks.map((it) => {
    if (it.skipped !== null) return { ...it, dropped: !isNew(it, clues) };
    if (it.broken === null) return it;
    if (untouched.includes(it))
      return sound.includes(it.name) ? unexcused(it, "the baseline's own copy of it still runs") : it;
    const isTouched = isNew(it, clues) || isEdited(it, clues);
    return unexcused(
      it,
      isTouched ? "this change adds or edits it" : "nothing shows that it did so before this change",
    );
  });
  const retried = differs ? namesOf(marked.filter(({ dropped }) => dropped)) : [];
  return withBaselinesCopy({ ...judgement, benchmarks: marked }, retried, suite, prepared);
}

/** Turns a benchmark that raises on both sides into an error, for when the change is to blame for it. */
function unexcused(benchmark: BenchmarkResult, reason: string): BenchmarkResult {
  const notes = [...benchmark.notes, `It raises on the baseline too, and fails because ${reason}.`];
  return { ...benchmark, broken: null, error: benchmark.broken, passed: false, notes };
}

/**
 * The names of the benchmarks that the change removes. A file that does not load is listed by its path. Only the first
 * shard reports them.
 */
function removed(clues: Clues, { benchmarks, defined }: Judgement, run: Run): string[] {
  const { own } = clues;
  const { commands, filter, shard } = run.settings;
  if (shard && shard.index > 1) return [];
  const remaining = new Set(namesOf([...defined.candidate, ...commands, ...benchmarks]));
  const files = new Set([
    ...run.benchmarkFiles.map((file) => formerPath(file, clues)),
    ...defined.candidate.map(({ file }) => file),
  ]);
  const gone = own.definitions.filter(({ name, file }) => !remaining.has(name) && !remaining.has(file ?? ""));
  const goneCommands = namesOf(own.commands ?? []).filter((name) => !remaining.has(name));
  const names = [...namesOf(gone), ...goneCommands, ...own.unloaded.filter((file) => !files.has(file))];
  return names.filter((name) => filter?.test(name) ?? true);
}

function withEditedSettings({ own, candidates }: Clues): string[] {
  const before = new Map(own.definitions.map((definition) => [definition.name, settingsOf(definition)]));
  const edited = candidates.filter((it) => before.has(it.name) && before.get(it.name) !== settingsOf(it));
  return edited.flatMap(({ file }) => file ?? []);
}

function settingsOf(definition: Definition): string {
  const { only = null, peakMemory = false } = definition.kind === "ruby" ? definition : {};
  return JSON.stringify([definition.limit, definition.notice ?? null, only, peakMemory]);
}

function namesOf(named: { name: string }[]): string[] {
  return named.map(({ name }) => name);
}
