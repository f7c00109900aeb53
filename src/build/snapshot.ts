import { lstatSync, lutimesSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import {
  contentOf,
  copyInto,
  digestBytes,
  entryAt,
  ifReadable,
  makeFolder,
  remove,
  stampOf,
  writeWhole,
} from "../system/files.ts";
import type { Cache } from "./context.ts";

const manifestSchema = z.object({
  key: z.string(),
  root: z.string(),
  /** Each entry's path, the digest of its content, and its stamp in `root`. */
  entries: z.array(z.tuple([z.string().refine((path) => !/(^|\/)\.\.(\/|$)/.test(path)), z.string(), z.string()])),
});

type Manifest = z.output<typeof manifestSchema>;
type Entry = Manifest["entries"][number];

/** A copy of some files of a folder, which can be put back whole or not at all, here or on another machine. */
export class Snapshot {
  /** @param store A folder of the snapshot's own, at a path that is the same on every run. */
  constructor(
    private readonly store: string,
    private readonly cache: Cache | undefined,
  ) {}

  /** Keeps `paths` under `key`, in place of what was kept. If they cannot be copied, as on a full disk, nothing is. */
  async save(key: string, root: string, paths: string[]): Promise<void> {
    const keep = (path: string): Entry => {
      copyInto(join(this.store, "files"), path, join(root, path));
      return [path, digestBytes(contentOf(join(root, path))), stampOf(join(root, path)) ?? ""];
    };
    this.discard();
    try {
      this.write({ key, root, entries: paths.map(keep) });
    } catch {
      return this.discard();
    }
    await this.cache?.save([this.store], key);
  }

  /** Restores what was saved under `key` and returns its paths. If any of it is damaged, it changes nothing. */
  async restore(key: string, root: string): Promise<string[] | undefined> {
    const local = this.putBack(key, root);
    if (local || !this.cache) return local;
    remove(this.store);
    return (await this.cache.restore([this.store], key)) ? this.putBack(key, root) : undefined;
  }

  /** The paths that are saved on this machine, whatever their key. */
  get paths(): string[] {
    return this.read()?.entries.map(([path]) => path) ?? [];
  }

  discard(): void {
    remove(this.store);
  }

  private putBack(key: string, root: string): string[] | undefined {
    const manifest = this.read();
    if (manifest?.key !== key) return undefined;
    const kept = (path: string): string => join(this.store, "files", path);
    const absent = manifest.entries.filter(([path, , stamp]) => stampOf(join(root, path)) !== stamp);
    const isSound = ([path, id]: Entry): boolean => {
      const content = ifReadable(() => contentOf(kept(path)));
      return content !== undefined && digestBytes(content) === id && canMove(content, manifest.root, root);
    };
    if (!absent.every(isSound)) return undefined;
    for (const entry of absent) {
      const [path] = entry;
      if (entryAt(kept(path))?.isDirectory()) makeFolder(root, path);
      else copyMoved(kept(path), root, path, manifest.root);
      entry[2] = stampOf(join(root, path)) ?? "";
    }
    if (absent.length > 0) this.write(manifest);
    return manifest.entries.map(([path]) => path);
  }

  private read(): Manifest | undefined {
    return ifReadable(() => manifestSchema.parse(JSON.parse(readFileSync(join(this.store, "manifest.json"), "utf8"))));
  }

  private write(manifest: Manifest): void {
    writeWhole(join(this.store, "manifest.json"), JSON.stringify(manifest));
  }
}

/**
 * Whether a file can be used in another tree. Compiled files contain the path they were built at. That can be
 * overwritten with a path of the same length, except on macOS, where they are signed.
 */
function canMove(content: Buffer, from: string, to: string): boolean {
  if (from === to || !content.includes(from)) return true;
  return process.platform === "linux" && Buffer.byteLength(from) === Buffer.byteLength(to);
}

function copyMoved(source: string, root: string, path: string, oldRoot: string): void {
  const target = join(root, path);
  const content = contentOf(source);
  const stats = lstatSync(source);
  for (let at = content.indexOf(oldRoot); at >= 0; at = content.indexOf(oldRoot, at + 1)) content.write(root, at);
  makeFolder(root, dirname(path));
  remove(target);
  if (stats.isSymbolicLink()) symlinkSync(content, target);
  else writeFileSync(target, content, { mode: stats.mode });
  lutimesSync(target, stats.atime, stats.mtime);
}
