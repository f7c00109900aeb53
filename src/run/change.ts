import { join, relative } from "node:path";
import { NothingToCompare } from "../failure.ts";
import type { Facts } from "../result/stopped.ts";
import { amount } from "../text/units.ts";
import { findBaseline } from "../trees/baseline.ts";
import type { SuiteFiles } from "../trees/suite-files.ts";
import type { Baseline } from "../trees/version.ts";
import { editedSettings } from "./edited-settings.ts";
import { type Inert, sortInert } from "./inert-paths.ts";
import { findUse } from "./observed-use.ts";
import type { Run } from "./run.ts";

const PATHS_SHOWN = 3;

/** What the candidate is compared with, and how the two differ. */
export interface Change {
  baseline: Baseline;
  suiteFiles: SuiteFiles;
  /** What was added, edited or removed, relative to the project. */
  paths: string[];
}

/**
 * Finds the baseline and the paths that differ from it.
 * @param tryCandidate Runs each of the candidate's benchmarks once.
 * @throws NothingToCompare if the change cannot affect any benchmark.
 */
export async function examineChange(run: Run, facts: Facts, tryCandidate: () => Promise<unknown>): Promise<Change> {
  const { settings, repository, state } = run;
  const named = await findBaseline(run.project.base, repository, settings, state);
  const baseline = run.project.suite?.givenTo(named) ?? named;
  facts.baseline.commit = baseline.commit;
  if (!baseline.commit) facts.settings.base = relative(settings.project, baseline.name).replace(/^(?!\.\.)/, "./");
  const changes = new Set(await baseline.changes());
  const paths = [...changes].map((path) => relative(settings.project, join(repository.top, path)));
  const suiteFiles = run.suiteFiles(paths);
  const change = { baseline, suiteFiles, paths };
  facts.edited_settings.push(...(await editedSettings(paths, run, baseline)));
  if (settings.force || facts.edited_settings.length > 0) return change;
  if (paths.length === 0) {
    throw new NothingToCompare(
      `Nothing differs from the baseline, ${baseline.name}. Compare all the same with --force.`,
    );
  }

  const inert = await sortInert(paths, run, baseline, suiteFiles);
  if (!inert) return change;
  const use = await findUse(run, change, tryCandidate);
  if (use === "possible") return change;
  const seen =
    use === "none"
      ? "The benchmarks ran once and read none of it."
      : "The benchmarks could not all run, but failed without reading any of it.";
  throw new NothingToCompare(
    `The change from the baseline, ${baseline.name}, is only to ${[...inert].map(describe).join(" and ")}. ${seen} ` +
      "Compare all the same with --force, or name paths that always count with --watch.",
  );
}

function describe([reason, paths]: [Inert, string[]]): string {
  const more = paths.length > PATHS_SHOWN ? ` and ${amount(paths.length - PATHS_SHOWN)} more` : "";
  return `${reason} (${paths.slice(0, PATHS_SHOWN).join(", ")}${more})`;
}
