import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";

/** A short, stable name for JSON values. */
export function digest(...values: unknown[]): string {
  return digestBytes(JSON.stringify(values));
}

export function digestBytes(bytes: string | Buffer): string {
  return createHash("sha256").update(bytes).digest("hex").slice(0, 20);
}

/** What `read` gives, or undefined if the file is missing or is not what it should be. */
export function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function textOf(path: string): string | undefined {
  return ifReadable(() => new TextDecoder().decode(fs.readFileSync(path)));
}

/** The status of a file or folder. A link is not followed. */
export function entryAt(path: string): fs.Stats | undefined {
  return ifReadable(() => fs.lstatSync(path, { throwIfNoEntry: false }));
}

export function isFolder(path: string): boolean {
  return ifReadable(() => fs.statSync(path).isDirectory()) ?? false;
}

/** A path without links, in the letter case that it has on the disk, as git gives it. `realpathSync` keeps the typed case. */
export function truePath(path: string): string {
  return fs.realpathSync.native(path);
}

export function namesIn(folder: string): string[] {
  return ifReadable(() => fs.readdirSync(folder).sort()) ?? [];
}

/** Whether `path` is `folder` or lies in it. Both are absolute, or both relative, where "" holds everything. */
export function isWithin(folder: string, path: string): boolean {
  return folder === "" || path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** Where `path` is in another tree, or `path` itself if it is outside `tree`. */
export function counterpart(path: string, tree: string, other: string): string {
  return isWithin(tree, path) ? other + path.slice(tree.length) : path;
}

/** `folder` and those above it, up to `top`. */
export function upFrom(folder: string, top = "/"): string[] {
  return folder === top || folder === "/" ? [folder] : [folder, ...upFrom(dirname(folder), top)];
}

/** A stamp that changes whenever the entry is written. It is undefined if there is no such entry. */
export function stampOf(path: string): string | undefined {
  const stats = entryAt(path);
  if (!stats) return undefined;
  return stats.isDirectory() ? "folder" : `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

/** A file's bytes, a link's target, or nothing for a folder. */
export function contentOf(path: string): Buffer {
  const stats = fs.lstatSync(path);
  if (stats.isSymbolicLink()) return fs.readlinkSync(path, "buffer");
  return stats.isFile() ? fs.readFileSync(path) : Buffer.alloc(0);
}

export function haveSameContent(one: string, other: string): boolean {
  const isSame = (): boolean => entryAt(one)?.size === entryAt(other)?.size && contentOf(one).equals(contentOf(other));
  return ifReadable(isSame) ?? false;
}

/** The files, links and empty folders under `root`, relative to it. Links are not followed, and git's own are left out. */
export function walk(root: string, skip: (path: string) => boolean = () => false): string[] {
  const found: string[] = [];
  const visit = (folder: string): void => {
    const entries = ifReadable(() => fs.readdirSync(join(root, folder), { withFileTypes: true }));
    if (folder && entries?.length === 0) found.push(folder);
    for (const entry of entries ?? []) {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (entry.name === ".git" || skip(path)) continue;
      if (entry.isDirectory()) visit(path);
      else if (entry.isFile() || entry.isSymbolicLink()) found.push(path);
    }
  };
  visit("");
  return found;
}

export function remove(path: string): void {
  fs.rmSync(path, { recursive: true, force: true });
}

/** Removes an entry, and the folders below `root` that this leaves empty. */
export function removeFrom(root: string, path: string): void {
  remove(join(root, path));
  for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) {
    if (namesIn(join(root, folder)).length > 0) return;
    ifReadable(() => fs.rmdirSync(join(root, folder)));
  }
}

/** Makes a folder in a tree that Duel owns, replacing what is in the way, so that no write follows a link out of it. */
export function makeFolder(root: string, folder: string): void {
  if (folder === "." || folder === "") {
    fs.mkdirSync(root, { recursive: true });
    return;
  }
  makeFolder(root, dirname(folder));
  const path = join(root, folder);
  const stats = entryAt(path);
  if (stats?.isDirectory()) return;
  if (stats && isFolder(path) && isWithin(root, fs.realpathSync(path))) return;
  remove(path);
  fs.mkdirSync(path);
}

/** Copies an entry, with its mode and time, to `path` in a tree that Duel owns, unless it is there already. */
export function copyInto(root: string, path: string, source: string): void {
  const from = fs.lstatSync(source);
  if (from.isDirectory()) {
    makeFolder(root, path);
    return;
  }
  const target = join(root, path);
  const to = entryAt(target);
  const alike = to?.mode === from.mode && to.size === from.size && Math.abs(to.mtimeMs - from.mtimeMs) < 0.01;
  // Files from an archive often share one time, so the copy must also be newer than the last change to the source.
  if (alike && to.ctimeMs > from.ctimeMs) return;
  // An identical file is left alone, so that git need not check it out again next time.
  if (to?.mode === from.mode && haveSameContent(source, target)) return;
  makeFolder(root, dirname(path));
  remove(target);
  if (from.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(source), target);
  else fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE);
  fs.lutimesSync(target, from.atimeMs / 1000, from.mtimeMs / 1000);
}

/** Writes a file whole or not at all, making its folder. */
export function writeWhole(path: string, content: string | Buffer, mode?: number): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(`${path}.part`, content, { mode });
  fs.renameSync(`${path}.part`, path);
}
