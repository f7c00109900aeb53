import { CannotCompare, NothingToCompare } from "../failure.ts";
import type { Git } from "./git.ts";

const DEEPEN = "Fetch all history: `fetch-depth: 0` for actions/checkout, `GIT_DEPTH: 0` on GitLab.";

/** Whether a name begins like a path. Any other name is looked up as a commit before it is tried as a folder. */
export function isPath(base: string): boolean {
  return /^\.{0,2}\//.test(base);
}

/** The commit that `ref` names, if the repository has it. */
export function commitOf(git: Git, ref: string): Promise<string | undefined> {
  return git.ask("rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`);
}

/** Advice on fetching the history that a shallow clone lacks, with a leading space. Empty for a full clone. */
export async function shallowAdvice(git: Git): Promise<string> {
  return (await git.ask("rev-parse", "--is-shallow-repository")) === "true" ? ` This clone is shallow. ${DEEPEN}` : "";
}

/** The newest commit that HEAD shares with any of `refs`. @throws CannotCompare if there is none. */
export function forkPoint(git: Git, ...refs: string[]): Promise<string> {
  return mergeBase(git, "HEAD", refs);
}

async function mergeBase(git: Git, tip: string, refs: string[]): Promise<string> {
  const commit = await git.ask("merge-base", "--end-of-options", tip, ...refs);
  if (commit) return commit;
  const name = refs[0]?.replace(/^refs\/(heads|remotes)\//, "");
  throw new CannotCompare(`${tip} and ${name} have no commit in common. ${DEEPEN} Or name a baseline with --base.`);
}

/** The main branch, and the refs to compare HEAD with: `named`, else origin's default, else main or master. */
export async function mainBranchOf(git: Git, named?: string): Promise<{ name: string; refs: string[] } | undefined> {
  const listing = await git.ask("for-each-ref", "--format=%(refname) %(symref) %(HEAD)", "refs/heads", "refs/remotes");
  const rows = (listing ?? "").split("\n").map((line) => line.split(" "));
  const known = new Set(rows.map(([ref]) => ref));
  const current = rows.find(([, , head]) => head === "*")?.[0];
  const origins = rows.find(([ref]) => ref === "refs/remotes/origin/HEAD")?.[1]?.replace("refs/remotes/origin/", "");
  for (const name of named ? [named] : [...(origins ? [origins] : []), "main", "master"]) {
    const places = ["refs/remotes/origin/", "refs/heads/", "refs/remotes/", "refs/remotes/upstream/", ""];
    const refs = places.map((place) => place + name).filter((ref) => known.has(ref));
    // On the main branch itself, the change is whatever has not been pushed.
    const others = refs.filter((ref) => ref !== current);
    if (refs.length > 0) return { name, refs: others.length > 0 ? others : refs };
  }
  return undefined;
}

/** The commit at which `tip` left the main branch. */
export async function leftMainAt(git: Git, mainBranch?: string, tip = "HEAD"): Promise<string> {
  const main = await mainBranchOf(git, mainBranch);
  if (main) return mergeBase(git, tip, main.refs);
  throw new CannotCompare(
    `This repository has no branch named ${mainBranch ?? "main or master"}. Name the main branch with c.main_branch ` +
      `in .duel.rb or main-branch in .duel.toml, or the baseline with --base REF or --base DIR.${await shallowAdvice(git)}`,
  );
}

/**
 * The commit of the newest tag that matches one of `patterns` and that `tip` descends from.
 * @throws NothingToCompare if there is none, or CannotCompare if a shallow clone may only be hiding it.
 */
export async function lastRelease(git: Git, patterns: string[], tip = "HEAD"): Promise<string> {
  const format = "--format=%(if)%(*objectname)%(then)%(*objectname)%(else)%(objectname)%(end)";
  const tagged = patterns.length > 0 ? await git.run("tag", "--merged", tip, format, "--list", "--", ...patterns) : "";
  // The newest is chosen by ancestry and not by tag date, since tags are often made together or long afterwards.
  if (tagged) return git.run("rev-list", "--max-count=1", "--date-order", ...new Set(tagged.split("\n")), "--");
  const other = await git.run(
    "for-each-ref",
    "--count=1",
    "--sort=-creatordate",
    "--format=%(refname:short)",
    "--merged",
    tip,
    "refs/tags",
  );
  const hint =
    other && ` It does descend from ${other}. If that is a release, set c.release_tags or release-tags to match it.`;
  const missing = `${tip} descends from no tag that matches ${patterns.join(" or ")} (c.release_tags).${hint}`;
  const advice = await shallowAdvice(git);
  throw advice ? new CannotCompare(missing + advice) : new NothingToCompare(`There is no release yet: ${missing}`);
}
