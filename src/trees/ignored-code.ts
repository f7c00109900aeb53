import { realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { entryAt, ifReadable, isFolder, isWithin, namesIn, textOf, walk } from "../system/files.ts";
import type { Repository } from "./repository.ts";
import { isTemplate } from "./roles.ts";

// Finds the code that was installed into an application beside what git tracks. Code that was generated from the code
// under test is left out: if the baseline ran the candidate's copy of it, a regression would pass.

/** Marks a folder as a plugin of Redmine or Discourse, or as an engine. */
const ENTRY_POINT = /^(init\.rb|plugin\.rb|.+\.gemspec)$/;

/** Folders of output and of data. */
const NO_CODE =
  /(^|\/)(node_modules|tmp|log|pkg|coverage|\.[^/]+)(\/|$)|^(public|storage|vendor\/(bundle|cache))(\/|$)/;

const GENERATED = /generated|do not (edit|modify)/i;
const HEADER_LENGTH = 500;

/** The files of an application's ignored plugins, and its ignored models, views and so on. Paths are relative to it. */
export async function ignoredCode({ git, top, directory }: Repository): Promise<string[]> {
  const root = join(top, directory);
  const listed = await git.ask("-C", root, "ls-files", "-z", "-oi", "--exclude-standard", "--directory");
  const entries = (listed?.split("\0") ?? []).map((path) => path.replace(/\/$/, ""));
  const filesAt = (path: string): string[] =>
    isFolder(join(root, path))
      ? walk(join(root, path), (inner) => NO_CODE.test(join(path, inner))).map((inner) => join(path, inner))
      : [path];
  // A link to another part of the repository leads to the candidate's own code.
  const isApart = (path: string): boolean => {
    const real = ifReadable(() => realpathSync(join(root, path))) ?? top;
    return real === join(root, path) || !isWithin(top, real);
  };
  const ignored = entries.filter((path) => path !== "" && !NO_CODE.test(path));
  const plugins = ignored
    .flatMap((path) => [path, ...namesIn(join(root, path)).map((name) => join(path, name))])
    .filter((path) => !NO_CODE.test(path) && isPlugin(join(root, path)));
  const loose = ignored.filter((path) => isWithin("app", path)).flatMap(filesAt);
  const files = [...plugins.flatMap(filesAt), ...loose.filter((path) => isWrittenByHand(root, path))];
  return [...new Set(files)].filter(isApart);
}

/** A whole application is no plugin, but another checkout. */
function isPlugin(folder: string): boolean {
  return namesIn(folder).some((name) => ENTRY_POINT.test(name)) && !entryAt(join(folder, "config/environment.rb"));
}

/** Generated code says so, or lies beside its source, as `parser.rb` does beside `parser.y`. */
function isWrittenByHand(root: string, path: string): boolean {
  if (!(path.endsWith(".rb") || isTemplate(path)) || /^app\/(assets|javascript)\//.test(path)) return false;
  const stem = basename(path).replace(/\..*/, ".");
  const hasSource = namesIn(join(root, path, "..")).some((name) => name.startsWith(stem) && name !== basename(path));
  return !hasSource && !GENERATED.test(`${path}\n${textOf(join(root, path))?.slice(0, HEADER_LENGTH)}`);
}
