import { join } from "node:path";
import { copyInto, entryAt, namesIn, remove, stampOf, textOf, writeWhole } from "../system/files.ts";
import { GITLINK, makeRepository } from "./checkout.ts";
import { openGit } from "./git.ts";
import { openRepository, type Repository } from "./repository.ts";

/** What git knows of a checkout and its submodules. Paths are relative to the top of the checkout. */
export interface CheckoutFiles {
  tracked: Set<string>;
  /** The files that git neither tracks nor ignores. */
  untracked: Set<string>;
  /** The repositories by folder: the checkout's own at "", and then its submodules'. */
  repositories: Map<string, Repository>;
}

export async function listCheckout(top: Repository): Promise<CheckoutFiles> {
  const listing: CheckoutFiles = { tracked: new Set(), untracked: new Set(), repositories: new Map([["", top]]) };
  // The loop also visits the entries that it adds, so it finds nested submodules.
  for (const [folder, { git }] of listing.repositories) {
    const [entries, others] = await Promise.all([
      git.list("ls-files", "-z", "--stage"),
      git.list("ls-files", "-z", "--others", "--exclude-standard"),
    ]);
    for (const path of others) listing.untracked.add(join(folder, path));
    for (const entry of entries) {
      const path = join(folder, entry.slice(entry.indexOf("\t") + 1));
      listing.tracked.add(path);
      if (!entry.startsWith(GITLINK) || !entryAt(join(top.top, path, ".git"))) continue;
      const submodule = await openRepository(join(top.top, path), top.gitEnv);
      if (submodule.head && submodule.directory === "") listing.repositories.set(path, submodule);
    }
  }
  return listing;
}

/** Turns a copy of the checkout's files into git repositories, each with an index and borrowed objects. */
export async function copyRepositories({ repositories }: CheckoutFiles, copy: string): Promise<void> {
  for (const [folder, { git, head }] of repositories) {
    if (!head) continue;
    const tree = join(copy, folder);
    const { own } = head.folders;
    await makeRepository(git, head, tree);
    const mark = join(tree, ".git/duel-index");
    const stamp = stampOf(join(own, "index")) ?? "";
    if (textOf(mark) !== stamp) {
      const indexes = namesIn(own).filter((name) => /^(index$|sharedindex\.)/.test(name));
      for (const name of indexes) copyInto(tree, `.git/${name}`, join(own, name));
      writeWhole(mark, stamp);
    }
    // Until the index has the copies' times, each `git status` or `git describe --dirty` reads every file.
    remove(join(tree, ".git/index.lock"));
    await openGit(tree, { GIT_DIR: join(tree, ".git") }).ask("update-index", "-q", "--refresh");
  }
}
