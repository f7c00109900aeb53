import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { SIDES, type Sides } from "../../../sides.ts";
import { sum } from "../../../stats/spread.ts";
import { counterpart, haveSameContent, isWithin, textOf } from "../../../system/files.ts";
import type { Version } from "../../../trees/version.ts";
import type { Step } from "../protocol.ts";
import type { BundledGem } from "../provision/resolution.ts";
import { bundleOf } from "../provision/runtime.ts";

/** Sharing costs one more load of what is shared, and two checks. Below this many seconds a load, that gains nothing. */
const LEAST_SECONDS = 0.1;

/** Late steps are the likeliest to depend on what the project did first, so up to this share of the time is left out. */
const LEFT_OUT = 0.1;

const COMMENT_OR_BLANK = /^\s*(#(?![{$@])|$)/;

/**
 * How many of the sides' first steps a parent may take for both.
 * @param perWorker The names of the variables that each worker is given anew.
 */
export function sharedSteps(steps: Sides<Step[]>, versions: Sides<Version>, perWorker: string[]): number {
  // A gem may look at which others there are, without loading them.
  if (!isDeepStrictEqual(installedGems(versions.baseline), installedGems(versions.candidate))) return 0;
  const differing = steps.candidate.findIndex((step, index) => {
    const other = steps.baseline[index];
    if (!other || !isDeepStrictEqual(essence(step, versions.candidate), essence(other, versions.baseline))) return true;
    if (perWorker.some((name) => name in step.sets || name in step.given)) return true;
    return step.files.some((file) => file.endsWith("/bundler.rb")) && !haveOneBundle(versions);
  });
  return worthTaking(differing < 0 ? steps.candidate : steps.candidate.slice(0, differing));
}

/** How many of these steps, from the first, it pays to share. */
export function worthTaking(steps: Step[]): number {
  const secondsOf = (count: number): number => sum(steps.slice(0, count).map(({ seconds }) => seconds));
  const all = secondsOf(steps.length);
  const enough = all - Math.min(LEFT_OUT * all, LEAST_SECONDS);
  return all < LEAST_SECONDS ? 0 : 1 + steps.findIndex((_, index) => secondsOf(index + 1) >= enough);
}

/** The gems of a side's bundle that are not part of its tree. */
export function installedGems(version: Version): BundledGem[] | null {
  return bundleOf(version)?.gems.filter(({ spec }) => spec !== null) ?? null;
}

/** What must be equal on both sides. That includes the code that ran first, which may change how a dependency loads. */
function essence({ call, files, given, ran }: Step, { root }: Version): unknown {
  const code = ran.map(({ file, line }) => (textOf(join(root, file)) ?? "").split("\n", line ?? undefined));
  return [call, files, given, code.map((lines) => lines.filter((line) => !COMMENT_OR_BLANK.test(line)))];
}

/** Whether Bundler, set up for one side, serves the other too. */
function haveOneBundle(versions: Sides<Version>): boolean {
  const { baseline, candidate } = versions;
  const isInstalled = SIDES.every((side) => bundleOf(versions[side])?.gems.every(({ spec }) => spec !== null));
  const gemfiles = bundleOf(baseline)?.inputs.filter((file) => isWithin(baseline.tree, file)) ?? [];
  return isInstalled && gemfiles.every((it) => haveSameContent(it, counterpart(it, baseline.tree, candidate.tree)));
}
