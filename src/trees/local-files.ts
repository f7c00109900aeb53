import { readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { redact } from "../report/redact.ts";
import { distinctSecrets, variablesInFile } from "../report/secret-files.ts";
import type { Variable } from "../report/secrets.ts";
import {
  contentOf,
  entryAt,
  ifReadable,
  isFolder,
  makeFolder,
  namesIn,
  remove,
  removeFrom,
  textOf,
} from "../system/files.ts";
import type { Environment } from "../system/processes.ts";
import { tellReaper } from "../system/reaper.ts";
import { type Git, openGit } from "./git.ts";
import { ignoredCode } from "./ignored-code.ts";
import type { Repository } from "./repository.ts";

/** Files that any project may keep out of git. Its lockfile is not one, as each side resolves its own. */
const AT_THE_ROOT = /^(\.env(\..+)?|Gemfile[._-]local)$/;

/** An application's settings and keys, and the lists of the scripts that Vite or Shakapacker built. */
const OF_AN_APPLICATION = ["config/**", "public/packs*/manifest.json", "public/vite*/**/manifest*.json"];

/** The lent files that may hold secrets. Translations have keys such as `password`, but hold none. */
const SETTINGS = /(^|\/)(\.env[^/]*$|Gemfile[._-]local$|config\/(?!locales\/))/;

/** Folders that an application writes to without making them. */
const SCRATCH = ["log", "storage", "tmp"];

/** No file of settings is larger. */
const MOST_BYTES = 4 * 1024 * 1024;

/**
 * The files that a project needs in order to start and that git ignores, such as `.env`, `config/master.key` and an
 * installed plugin. Duel's trees borrow them for one run. Only their owner can read the copies, and those of settings
 * are removed however the run ends.
 */
export class LocalFiles {
  /** By the path of each file of settings that has been read, what may be secret in it. */
  private readonly found = new Map<string, Variable[]>();
  private readonly copies = new Map<string, { tree: string; path: string }>();
  private readonly code: { tree: string; path: string }[] = [];

  /** Learns the secrets in a project's local files, which its code may print whether or not they are lent. */
  async learnSecrets(project: string, gitEnv?: Environment): Promise<void> {
    for (const path of await ignoredSettings(project, openGit(project, gitEnv))) this.learn(project, path);
  }

  /** A copy of JSON data without the secrets of the local files. */
  redact<T>(data: T): T {
    return this.variables.length > 0 ? redact(data, {}, "", this.variables) : data;
  }

  /** The local files of a checkout, relative to the top of the repository. */
  async list(repository: Repository): Promise<string[]> {
    const { git, top, directory, head } = repository;
    const root = join(top, directory);
    if (!head) return [];
    const lists = await Promise.all([ignoredSettings(root, git), isApplication(root) ? ignoredCode(repository) : []]);
    return [...new Set(lists.flat())]
      .map((path) => join(directory, path))
      .filter((path) => isLendable(join(top, path)));
  }

  /** Copies `paths` of a checkout into a tree that Duel owns. A link is replaced by the file that it leads to. */
  lend({ top }: Repository, paths: string[], tree: string): void {
    for (const path of paths) {
      const content = ifReadable(() => readFileSync(join(top, path)));
      if (!content) continue;
      this.learn(top, path);
      const copy = join(tree, path);
      makeFolder(tree, dirname(path));
      remove(copy);
      // The reaper keeps a plain list, which a plugin's thousands of files would make slow.
      if (SETTINGS.test(path)) this.removeAfterRun(tree, path);
      else this.code.push({ tree, path });
      writeFileSync(copy, content, { mode: statSync(join(top, path)).mode & 0o700 });
    }
  }

  /** Has a file or folder that Duel is about to make removed, however the run ends. */
  removeAfterRun(tree: string, path: string): void {
    const copy = join(tree, path);
    if (!this.copies.has(copy)) tellReaper("remove", copy);
    this.copies.set(copy, { tree, path });
  }

  /** Whether any of a tree's `paths` holds a secret of the local files. */
  areSecretsIn(tree: string, paths: string[]): boolean {
    const values = distinctSecrets(this.variables);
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
    for (const { tree, path } of this.code.splice(0)) removeFrom(tree, path);
  }

  private get variables(): Variable[] {
    return [...this.found.values()].flat();
  }

  private learn(folder: string, path: string): void {
    const file = join(folder, path);
    if (!SETTINGS.test(path) || this.found.has(file) || !isLendable(file)) return;
    this.found.set(file, variablesInFile(basename(path), textOf(file) ?? ""));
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

/** Relative to `root`. */
async function ignoredSettings(root: string, git: Git): Promise<string[]> {
  const patterns = [
    ...namesIn(root).filter((name) => AT_THE_ROOT.test(name) && !isFolder(join(root, name))),
    ...(isApplication(root) ? OF_AN_APPLICATION : []),
  ];
  if (patterns.length === 0) return [];
  const paths = patterns.map((pattern) => `:(glob)${pattern}`);
  const listed = await git.ask("-C", root, "ls-files", "-z", "-oi", "--exclude-standard", "--", ...paths);
  return listed?.split("\0").filter(Boolean) ?? [];
}

function isApplication(root: string): boolean {
  return ["config/environment.rb", "config.ru"].some((path) => entryAt(join(root, path)));
}

/** The reaper reads one path a line, so it could not remove a file whose name has a line break. */
function isLendable(file: string): boolean {
  const stats = ifReadable(() => statSync(file));
  return stats?.isFile() === true && stats.size <= MOST_BYTES && !/\n|\s$/.test(file);
}
