import { realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { DEPENDENCIES } from "../build/dependencies.ts";
import { CannotCompare } from "../failure.ts";
import { bySide, otherSide, type Side } from "../sides.ts";
import { haveSameContent, ifReadable, isWithin } from "../system/files.ts";
import { isTest } from "../trees/roles.ts";
import { STATE } from "../trees/state.ts";
import type { Version } from "../trees/version.ts";
import type { Comparison } from "./comparison.ts";

/** Where one language keeps code. All paths are absolute. */
export interface CodePlaces {
  /** The folders that hold a side's code under test. By default that is its whole tree. */
  code?(version: Version): string[];
  /** The folders from which a side may load installed libraries, even if they lie in the other's tree. */
  installations?(version: Version): string[];
  /** Whether both sides may load this very file. */
  isShared?(file: string): boolean;
}

/**
 * Makes the check of what a worker loaded. The function that it returns takes absolute paths with no links in them.
 * It throws CannotCompare if one of them is the other side's code, as the comparison would then always pass.
 */
export function ownCodeCheck(
  comparison: Comparison,
  places: CodePlaces & { advice: string },
): (side: Side, files: string[]) => void {
  const isOthers = otherSidesCode(comparison, places);
  return (side, files) => {
    const file = files.find((file) => isOthers(side, file));
    if (file) throw borrowed(side, file, `the ${otherSide(side)}'s`, places.advice);
  };
}

/** Returns a test of whether a file that `side` loaded is the other side's code. */
export function otherSidesCode(comparison: Comparison, places: CodePlaces): (side: Side, file: string) => boolean {
  const { versions, settings } = comparison;
  const installed = ifReadable(() => realpathSync(join(settings.project, STATE, DEPENDENCIES))) ?? [];
  const code = bySide((side) => places.code?.(versions[side]) ?? [versions[side].tree]);
  const allowed = bySide((side) =>
    [versions[side].tree, installed, places.installations?.(versions[side]) ?? []].flat(),
  );
  return (side, file) => {
    if (places.isShared?.(file)) return false;
    const other = otherSide(side);
    // Libraries, and even the baseline's tree, may be inside the project, so the nearest folder decides.
    if (depthIn(code[other], file) > depthIn([...code[side], ...allowed[side]], file)) return true;
    return depthIn([versions[other].tree], file) > depthIn(allowed[side], file) && isChanged(file, other, comparison);
  };
}

/** The length of the innermost of the folders that holds a file, or 0 if none does. */
export function depthIn(folders: string[], file: string): number {
  return Math.max(0, ...folders.map((folder) => (isWithin(folder, file) ? folder.length : 0)));
}

/** @param whose Follows "which is", such as "an installed copy". */
export function borrowed(side: Side, file: string, whose: string, advice: string): CannotCompare {
  return new CannotCompare(`The ${side} loaded ${file}, which is ${whose}. ${advice}`);
}

/** Whether the change touches one of `owner`'s files, in any folder. Tests, and what both sides were given, may be shared. */
function isChanged(file: string, owner: Side, { versions, changed }: Comparison): boolean {
  const { root } = versions[owner];
  const name = relative(root, file);
  // A submodule changes as a whole.
  if (!changed.some((path) => isWithin(path, name)) || isTest(root, name)) return false;
  return !haveSameContent(file, resolve(versions[otherSide(owner)].root, name));
}
