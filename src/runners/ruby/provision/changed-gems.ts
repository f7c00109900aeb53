import { basename } from "node:path";
import type { Result } from "../../../result/result.ts";
import { bySide, SIDES, type Sides } from "../../../sides.ts";
import { isWithin } from "../../../system/files.ts";
import type { Version } from "../../../trees/version.ts";
import { changedDependencies } from "../../changed-dependencies.ts";
import { bundleOf, runtimeOf } from "./runtime.ts";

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

/** The names of the bundles' gems of which no worker loaded a file, on either side. */
export function unloadedGems(versions: Sides<Version>): string[] {
  const gems = SIDES.flatMap((side) => {
    const { bundle, loaded = [] } = runtimeOf(versions[side]) ?? {};
    const files = [...loaded];
    return (bundle?.gems ?? []).map(({ name, dir, spec }) => {
      // An installed gem's extension is in another folder of the same name, and either may be reached through a link.
      const isOwn = (file: string): boolean => isWithin(dir, file) || file.includes(`/${basename(dir)}/`);
      // The files of a gem that comes with Ruby are among the standard library's.
      const isDefault = spec?.includes("/specifications/default/") === true;
      return {
        name,
        isLoaded: files.some(isDefault ? (file) => file.endsWith(`/${name.replaceAll("-", "/")}.rb`) : isOwn),
      };
    });
  });
  const loaded = new Set(gems.filter(({ isLoaded }) => isLoaded).map(({ name }) => name));
  return gems.map(({ name }) => name).filter((name) => !loaded.has(name));
}
