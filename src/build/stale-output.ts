import { closeSync, lutimesSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { entryAt, ifReadable, walk } from "../system/files.ts";

const OBJECT = /\.(o|obj|a|lo|la)$/;
const LIBRARY = /\.(so|bundle|dylib)$/;
const EXECUTABLE_MAGIC = ["7f454c46", "cffaedfe", "cafebabe"];

const INSTALLED = /(^|\/)(node_modules|vendor\/bundle|site-packages|tmp\/duel|tmp\/cache)$/;
/** The folders of tools such as Cargo, which track their own output and need no backdating. */
const SELF_MANAGED = /(^|\/)(target|\.[^/]+)$/;

const LONG_AGO = new Date("2000-01-01");

/** The project's files, without what was installed into it. */
export function projectFiles(root: string): string[] {
  return walk(root, (path) => isInstalled(path) || SELF_MANAGED.test(path));
}

/** Whether a folder holds other people's code, or a cache. */
export function isInstalled(path: string): boolean {
  return INSTALLED.test(path);
}

/** Whether a file that git does not track looks as if a compiler, or an extconf.rb, had made it. */
export function isCompiled(root: string, path: string): boolean {
  if (isObject(path) || /^(ext|tmp)\/.*Makefile$/.test(path)) return entryAt(join(root, path))?.isFile() ?? false;
  return isLinked(root, path);
}

/** Whether a file is named as a compiler's output that has yet to be linked. */
export function isObject(path: string): boolean {
  return OBJECT.test(path);
}

/** Whether a file is a native program or a shared library. */
export function isLinked(root: string, path: string): boolean {
  const stats = entryAt(join(root, path));
  if (!stats?.isFile()) return false;
  if (LIBRARY.test(path)) return true;
  return (stats.mode & 0o100) !== 0 && EXECUTABLE_MAGIC.includes(firstBytes(join(root, path)));
}

/** Makes files look older than any source. */
export function backdate(root: string, paths: string[]): void {
  for (const path of paths) ifReadable(() => lutimesSync(join(root, path), LONG_AGO, LONG_AGO));
}

/**
 * Builds with `paths` backdated. Make and Rake keep any output that is newer than its sources, even if it came from
 * another branch or other flags. Backdating has it rebuilt without deleting it. Files that the build does not rewrite
 * get their times back.
 */
export async function withBackdated<T>(root: string, paths: string[], build: () => Promise<T>): Promise<T> {
  const before = paths.map((path) => ({ file: join(root, path), stats: entryAt(join(root, path)) }));
  backdate(root, paths);
  return build().finally(() => {
    for (const { file, stats } of before) {
      const isUntouched = stats && entryAt(file)?.mtimeMs === LONG_AGO.getTime();
      if (isUntouched) ifReadable(() => lutimesSync(file, stats.atimeMs / 1000, stats.mtimeMs / 1000));
    }
  });
}

function firstBytes(path: string): string {
  const bytes = Buffer.alloc(4);
  ifReadable(() => {
    const file = openSync(path, "r");
    readSync(file, bytes);
    closeSync(file);
  });
  return bytes.toString("hex");
}
