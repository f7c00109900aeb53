import { CannotCompare } from "../failure.ts";
import type { Commit, Replayed } from "../result/past.ts";
import type { Options } from "../settings/options.ts";
import { firstParents, namedCommit } from "../trees/commits.ts";
import type { Git } from "../trees/git.ts";
import { shallowAdvice } from "../trees/history.ts";
import type { Front } from "./front.ts";
import { openPast, repositoryWithHistory } from "./past.ts";

const USUAL_COUNT = 20;

/**
 * Compares each commit of a range with its first parent, newest first.
 * @param range `OLD..NEW`, or the newest of the usual number of commits.
 * @param announce Told what each comparison is for, as it begins.
 * @throws CannotCompare if it cannot begin. A comparison that fails is a result like any other.
 */
export async function* replay(
  range: string,
  options: Options,
  front: Front,
  announce: (subject: string) => void,
): AsyncGenerator<Replayed> {
  const repository = await repositoryWithHistory(options, front);
  const commits = await commitsIn(range, repository.git);
  const compare = await openPast(options, front, repository);
  for (const [index, commit] of commits.entries()) {
    announce(`${commit.id.slice(0, 7)}, ${index + 1} of ${commits.length}`);
    yield { commit, result: await compare(commit.parents[0] ?? "", commit.id) };
  }
}

async function commitsIn(range: string, git: Git): Promise<Commit[]> {
  const names = range.split("..");
  if (names.length > 2 || range.includes("...")) {
    throw new CannotCompare(`The range must be OLD..NEW or one commit, and ${JSON.stringify(range)} is neither.`);
  }
  const [first = "", last] = await Promise.all(names.map((name) => namedCommit(git, name || "HEAD", "in the range")));
  const all = await firstParents(git, ...(last ? [`${first}..${last}`] : [`--max-count=${USUAL_COUNT}`, first]));
  const commits = all.filter(({ parents }) => parents.length > 0);
  if (commits.length > 0) return commits;
  const reason =
    all.length > 0 ? "has no commit with a parent to compare it with" : "is empty. Name the older commit first";
  throw new CannotCompare(`The range ${range} ${reason}.${await shallowAdvice(git)}`);
}
