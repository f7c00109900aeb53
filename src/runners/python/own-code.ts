import { basename, join, relative } from "node:path";
import { CannotCompare } from "../../failure.ts";
import { SIDES } from "../../sides.ts";
import { entryAt, haveSameContent, isWithin } from "../../system/files.ts";
import { PYTHON_WORKER } from "../../system/installation.ts";
import { isNativeSource } from "../../trees/native.ts";
import { runtimeIn } from "../../trees/version.ts";
import type { Comparison } from "../comparison.ts";
import { borrowed, depthIn, ownCodeCheck } from "../own-code.ts";
import type { OwnCodeCheck } from "../workers/pair-loader.ts";
import { changedBuildInput } from "./extensions.ts";
import { PythonRuntime } from "./runtime.ts";

/** A file such as `_version.py`, which an installer writes from a git tag. A side that lacks it borrows it. */
export const VERSION_FILE = /\/_*([a-z]+_)?version_*\.py$/;

const EXTENSION = /\.so$/;

const ADVICE =
  "Each version must run its own code. Install the project with pip install -e, and look for an absolute path in " +
  "conftest.py, the benchmarks or a .pth file.";

/** Makes the check of what a worker loaded. The worker already steers every ordinary import to the side's own tree. */
export function pythonOwnCodeCheck(comparison: Comparison): OwnCodeCheck {
  const { versions, changed, inert = [] } = comparison;
  const { libraries, copies, checkouts } = runtimeIn(versions.candidate, PythonRuntime).environment;
  const isGenerated = (file: string): boolean => VERSION_FILE.test(file) || EXTENSION.test(file);
  const checkTrees = ownCodeCheck(comparison, {
    installations: () => [...libraries, PYTHON_WORKER],
    isShared: isGenerated,
    advice: ADVICE,
  });
  return (side, files) => {
    checkTrees(side, files);
    const { ownPackages } = runtimeIn(versions[side], PythonRuntime);
    const own = [versions[side].tree, PYTHON_WORKER, ...(ownPackages ? [ownPackages] : [])];
    for (const file of files) {
      const isElsewhere = depthIn([...copies, ...checkouts], file) > depthIn([...own, ...libraries], file);
      const input = isElsewhere && EXTENSION.test(file) && changedBuildInput(changed, inert, versions);
      if (input) throw notBuilt(file, input);
      const library = libraries.find((folder) => isWithin(folder, file));
      const isCopy = isElsewhere
        ? !isGenerated(file)
        : library && isCopyOfChanged(file, relative(library, file), comparison);
      if (isCopy) throw borrowed(side, file, "an installed copy", ADVICE);
    }
  };
}

/** Whether an installed module is one that the change edits. That shows a copy which was installed under another name. */
function isCopyOfChanged(file: string, module: string, { versions, changed }: Comparison): boolean {
  return changed.some((path) => {
    if (!`/${path}`.endsWith(`/${module}`)) return false;
    const folder = join(versions.candidate.root, path.slice(0, -module.length));
    // A project may carry its own copy of a library that is installed too.
    if (entryAt(join(folder, "__init__.py")) || /vendor|third/.test(basename(folder))) return false;
    return SIDES.some((side) => haveSameContent(file, join(versions[side].root, path)));
  });
}

function notBuilt(file: string, source: string): CannotCompare {
  return new CannotCompare(
    `The change edits ${source}, and both sides would use one build of ${basename(file)}. Set build to a command that ` +
      'compiles it in place, such as "python setup.py build_ext --inplace".' +
      (isNativeSource(source) ? "" : " If the build does not read that file, list it in ignore."),
  );
}
