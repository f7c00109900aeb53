import { join, relative } from "node:path";
import { NothingToCompare } from "../failure.ts";
import type { Facts } from "../result/stopped.ts";
import { findBaseline } from "./baseline.ts";
import type { Candidate } from "./candidate.ts";
import { gemfileOf } from "./gemfile.ts";
import { type Layout, layoutOf } from "./layout.ts";
import type { Baseline } from "./version.ts";
import { watchOf } from "./watch.ts";

/** What the candidate is compared with, and how the two differ. */
export interface Change {
  baseline: Baseline;
  layout: Layout;
  /** What was added, edited or removed, relative to the project. */
  paths: string[];
}

/**
 * Finds the baseline and the paths that differ from it.
 * @param _tryCandidate Runs each of the candidate's benchmarks once.
 * @throws NothingToCompare if no benchmark could meet the change.
 */
export async function examineChange(
  project: Candidate,
  facts: Facts,
  _tryCandidate: () => Promise<unknown>,
): Promise<Change> {
  const { settings, repository, state, candidate, front } = project;
  const baseline = await findBaseline(project.base, repository, settings, state);
  facts.baseline.commit = baseline.commit;
  if (!baseline.commit) facts.settings.base = relative(settings.project, baseline.name).replace(/^(?!\.\.)/, "./");
  const layout = layoutOf(settings, project.filesAndScripts);
  const watched = { ...settings, watch: [...settings.watch, ...(front.workflow ? [front.workflow] : [])] };
  const watch = watchOf(watched, layout, repository.top, gemfileOf(settings.gemfile, candidate, candidate));
  const changes = await baseline.changes(() => true);
  const paths = changes.map((path) => relative(settings.project, join(repository.top, path)));
  if (settings.force || changes.some(watch.covers)) return { baseline, layout, paths };
  throw new NothingToCompare(
    `Nothing that Duel watches differs from the baseline, ${baseline.name}. It watches ${watch.names.join(", ")}. ` +
      "Compare all the same with --force, or watch more with c.watch.",
  );
}
