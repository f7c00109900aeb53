import { lutimesSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { contentOf, entryAt, remove, walk, writeWhole } from "../../system/files.ts";
import { isInstalled } from "../stale-output.ts";

const LARGEST_RECIPE = 64 * 2 ** 20;

/**
 * Points the text files and links of a copied tree at the copy. Generated Makefiles, such as CMake's, hold the path
 * that they were made at, and would otherwise build in the original.
 * @param shared A folder of the original that the copy also uses.
 */
export function relocate(copy: string, original: string, shared: string): void {
  // Latin-1 keeps every byte as it is, whatever a file's encoding.
  const bytesOf = (path: string): string => Buffer.from(path).toString("latin1");
  const quoted = [copy, shared, original].map((path) => bytesOf(path).replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const mention = new RegExp(`(${quoted.join("|")})(?![\\w.-])`, "g");
  for (const path of walk(copy, isInstalled)) {
    const file = join(copy, path);
    const stats = entryAt(file);
    if (!stats || stats.size > LARGEST_RECIPE) continue;
    const content = contentOf(file);
    if (!content.includes(original) || content.includes(0)) continue;
    const text = content.toString("latin1").replace(mention, (to) => (to === bytesOf(original) ? bytesOf(copy) : to));
    remove(file);
    if (stats.isSymbolicLink()) symlinkSync(Buffer.from(text, "latin1"), file);
    else writeWhole(file, Buffer.from(text, "latin1"), stats.mode);
    lutimesSync(file, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  }
}
