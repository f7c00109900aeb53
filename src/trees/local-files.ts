import { readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { redact } from "../report/redact.ts";
import { type Secret, secretsInFile } from "../report/secrets.ts";
import { contentOf, entryAt, ifReadable, isFolder, makeFolder, namesIn, remove, removeFrom } from "../system/files.ts";
import { tellReaper } from "../system/reaper.ts";
import type { Repository } from "./repository.ts";

/** Files that any project may keep out of git. Its lockfile is not one, as each side resolves its own. */
const AT_THE_ROOT = /^(\.env(\..+)?|Gemfile[._-]local)$/;

/** An application's settings and keys, and the lists of the scripts that Vite or Shakapacker built. */
const OF_AN_APPLICATION = ["config/**", "public/packs*/manifest.json", "public/vite*/**/manifest*.json"];

/** Folders that an application writes to without making them. */
const SCRATCH = ["log", "storage", "tmp"];

/** No file of settings is larger. */
const MOST_BYTES = 4 * 1024 * 1024;

/**
 * The files that a project needs in order to start and that git ignores, such as `.env` and `config/master.key`. Duel's
 * trees borrow them for one run. Only their owner can read the copies, which are removed however the run ends. Ignored
 * code elsewhere is never lent, as it may have been generated from the code under test.
 */
export class LocalFiles {
  /** The secrets in the files that have been lent, by value. */
  private readonly found = new Map<string, Secret>();
  private readonly copies = new Map<string, { tree: string; path: string }>();

  /** A copy of JSON data without the secrets of the files that have been lent. */
  redact<T>(data: T): T {
    return this.found.size > 0 ? redact(data, {}, "", [...this.found.values()]) : data;
  }

  /** The local files of a checkout, relative to the top of the repository. */
  async list({ git, top, directory, head }: Repository): Promise<string[]> {
    const root = join(top, directory);
    const patterns = [
      ...namesIn(root).filter((name) => AT_THE_ROOT.test(name) && !isFolder(join(root, name))),
      ...(isApplication(root) ? OF_AN_APPLICATION : []),
    ];
    if (!head || patterns.length === 0) return [];
    const paths = patterns.map((pattern) => `:(glob)${join(directory.replace(/[\\*?[]/g, "\\$&"), pattern)}`);
    const listed = await git.ask("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", ...paths);
    return (listed?.split("\0") ?? []).filter((path) => path !== "" && isLendable(join(top, path)));
  }

  /** Copies `paths` of a checkout into a tree that Duel owns. A link is replaced by the file that it leads to. */
  lend({ top }: Repository, paths: string[], tree: string): void {
    for (const path of paths) {
      const content = ifReadable(() => readFileSync(join(top, path)));
      if (!content) continue;
      for (const secret of secretsInFile(basename(path), content.toString())) this.found.set(secret.value, secret);
      const copy = join(tree, path);
      makeFolder(tree, dirname(path));
      remove(copy);
      this.removeAfterRun(tree, path);
      writeFileSync(copy, content, { mode: statSync(join(top, path)).mode & 0o700 });
    }
  }

  /** Has a file or folder that Duel is about to make removed, however the run ends. */
  removeAfterRun(tree: string, path: string): void {
    const copy = join(tree, path);
    if (!this.copies.has(copy)) tellReaper("remove", copy);
    this.copies.set(copy, { tree, path });
  }

  /** Whether any of a tree's `paths` holds a secret of the files that were lent. */
  areSecretsIn(tree: string, paths: string[]): boolean {
    const values = [...this.found.keys()];
    const holdsOne = (content: Buffer): boolean => values.some((value) => content.includes(value));
    return values.length > 0 && paths.some((path) => ifReadable(() => holdsOne(contentOf(join(tree, path)))));
  }

  /** Removes every copy. */
  takeBack(): void {
    for (const [copy, { tree, path }] of this.copies) {
      removeFrom(tree, path);
      tellReaper("spare", copy);
    }
    this.copies.clear();
  }
}

/** Gives a tree the folders of an application's checkout that git cannot record, such as `log` and `tmp/pids`, empty. */
export function makeScratchFolders({ top, directory }: Repository, tree: string): void {
  const root = join(top, directory);
  if (!isApplication(root)) return;
  const inTmp = namesIn(join(root, "tmp")).flatMap((name) => (name === "duel" ? [] : `tmp/${name}`));
  for (const folder of [...SCRATCH, ...inTmp].map((path) => join(root, path)).filter(isFolder)) {
    if (!isFolder(join(tree, relative(top, folder)))) makeFolder(tree, relative(top, folder));
  }
}

function isApplication(root: string): boolean {
  return ["config/environment.rb", "config.ru"].some((path) => entryAt(join(root, path)));
}

/** The reaper reads one path a line, so it could not remove a file whose name has a line break. */
function isLendable(file: string): boolean {
  const stats = ifReadable(() => statSync(file));
  return stats?.isFile() === true && stats.size <= MOST_BYTES && !/\n|\s$/.test(file);
}
