import { CannotCompare } from "../../../failure.ts";
import { upFrom } from "../../../system/files.ts";
import { firstLine, managerReaders, nearestVersion, type Readers, type VersionFile } from "../../version-files.ts";
import { parseRubyName } from "./version-name.ts";

const READERS: Readers = {
  ".ruby-version": (text) =>
    firstLine(text)
      ?.replace(/^([a-z]+)\s+(?=\d)/i, "$1-")
      .replace(/@.*/, ""),
  ...managerReaders("Ruby", ["ruby"], "3.4"),
};

export const VERSION_FILES = Object.keys(READERS);

/**
 * The nearest version file that names a Ruby, such as `3.4`, `ruby-3.4.1` or `jruby-10.0`, in `root` or above it. One
 * that says `system` ends the search with none.
 * @param folders Where to look, nearest first.
 * @throws CannotCompare if that file cannot be understood.
 */
export function readVersionFile(root: string, folders = upFrom(root)): VersionFile | undefined {
  const file = nearestVersion(folders, READERS);
  if (!file || file.name === "system") return undefined;
  if (parseRubyName(file.name)) return file;
  const shown = JSON.stringify(file.name.slice(0, 80));
  throw new CannotCompare(`${file.path} says ${shown}, which is not a Ruby such as 3.4, ruby-3.4.1 or jruby-10.0.`);
}
