import { join } from "node:path";
import { bySide, type Side } from "../../../sides.ts";
import { isWithin } from "../../../system/files.ts";
import { isForMeasuring } from "../../../trees/suite-files.ts";
import { type Comparison, filesOf } from "../../comparison.ts";
import { borrowed, ownCodeCheck } from "../../own-code.ts";
import { runtimeOf } from "./runtime.ts";

const advice =
  "Each version must run its own code. Look for an absolute path in the benchmarks, in tsconfig.json or in vitest's " +
  "config, and for a dependency on the project itself that is not a link to its folder.";

/** Makes the check of what a worker loaded. It throws CannotCompare if the code under test is not that side's own. */
export function nodeOwnCodeCheck(comparison: Comparison): (side: Side, files: string[]) => void {
  const { versions, suite } = comparison;
  const isLibrary = (file: string): boolean => file.includes("/node_modules/");
  const check = ownCodeCheck(comparison, { isShared: isLibrary, advice });
  const copies = runtimeOf(versions.candidate).provided.named.map((name) => `/node_modules/${name}/`);
  const hasOwn = bySide(() => false);
  return (side, files) => {
    check(side, files);
    const { tree, root } = versions[side];
    const benchmarks = filesOf(suite, "node").map((file) => join(root, file));
    const isCode = (file: string): boolean =>
      isWithin(tree, file) &&
      !isLibrary(file) &&
      !benchmarks.includes(file) &&
      !isForMeasuring(file.slice(root.length + 1));
    hasOwn[side] ||= files.some(isCode);
    // Beside the project's own code, a published copy is a rival in the benchmark.
    const copy = hasOwn[side] ? undefined : files.find((file) => copies.some((folder) => file.includes(folder)));
    if (copy) throw borrowed(side, copy, "an installed copy of the project", advice);
  };
}
