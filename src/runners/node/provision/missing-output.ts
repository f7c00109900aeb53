import { join, relative } from "node:path";
import { CannotCompare } from "../../../failure.ts";
import { entryAt, isWithin } from "../../../system/files.ts";
import type { Version } from "../../../trees/version.ts";

/** The failure to report if one of `errors` names a file in a side's output folder, and there is no such folder. */
export function missingOutput(errors: string[], { tree, root, side }: Version): CannotCompare | undefined {
  const named = errors.flatMap((error) => /Cannot find (?:module |package )?["']([^"'\n]+)/.exec(error)?.[1] ?? []);
  const isUnbuilt = (path: string): boolean => {
    const inner = isWithin(tree, path) ? relative(tree, path) : path.replace(/^(\.\.?\/)+/, `${relative(tree, root)}/`);
    const folder = /^[./]/.test(path) && /^(.*?\/)??(dist|build|out)(\/|$)/.exec(inner)?.[0];
    return Boolean(folder && !entryAt(join(tree, folder)));
  };
  const path = named.find(isUnbuilt);
  if (path === undefined) return undefined;
  return new CannotCompare(
    `The benchmarks import ${path}, which has not been built in the ${side}'s tree. ` +
      'Set build (or --build) to the command that makes it, such as "npm run build".',
  );
}
