import { CannotCompare } from "../failure.ts";
import type { Commit } from "../result/past.ts";
import type { Git } from "./git.ts";
import { commitOf, shallowAdvice } from "./history.ts";

/** The commits of a range, newest first, following only the first parent of a merge. @param range For `git rev-list`. */
export async function firstParents(git: Git, ...range: string[]): Promise<Commit[]> {
  const listing = await git.run("rev-list", "--first-parent", "--encoding=UTF-8", "--format=%P:%s", ...range, "--");
  return [...listing.matchAll(/commit (\w+)\n([\w ]*):([^\n]*)/g)].map(([, id = "", parents = "", subject = ""]) => ({
    id,
    parents: parents.split(" ").filter(Boolean),
    subject,
  }));
}

/** The commit that a user named, here or on origin. @throws CannotCompare if there is none. */
export async function namedCommit(git: Git, name: string, where: string): Promise<string> {
  const commit = (await commitOf(git, name)) ?? (await commitOf(git, `origin/${name}`));
  if (commit) return commit;
  throw new CannotCompare(`${JSON.stringify(name)} (${where}) is not a commit.${await shallowAdvice(git)}`);
}
