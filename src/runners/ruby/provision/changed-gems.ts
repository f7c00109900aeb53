import type { Result } from "../../../result/result.ts";
import { bySide, type Sides } from "../../../sides.ts";
import type { Version } from "../../../trees/version.ts";
import { changedDependencies } from "../../changed-dependencies.ts";
import { bundleOf } from "./runtime.ts";

/** The gems whose versions differ between the sides. The project itself and Bundler are left out. */
export function changedGems(versions: Sides<Version>): Result["dependencies"] {
  const gems = bySide((side) => {
    const { root } = versions[side];
    const others = bundleOf(versions[side])?.gems.filter(({ name, dir }) => name !== "bundler" && dir !== root) ?? [];
    // A gem from git can change without its version.
    const revision = (dir: string): string =>
      /\/bundler\/gems\/[^/]*-([\da-f]{7})[\da-f]{5}(\/|$)/.exec(dir)?.[1] ?? "";
    return others.map(({ name, version, dir }) => ({ name, version: `${version} ${revision(dir)}`.trim() }));
  });
  return changedDependencies(gems);
}
