import { realpathSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { CannotCompare } from "../failure.ts";
import type { Settings } from "../settings/settings.ts";
import type { Sides } from "../sides.ts";
import { counterpart, entryAt, isWithin, stampOf, upFrom } from "../system/files.ts";
import { isProgram } from "../system/programs.ts";
import type { Git } from "../trees/git.ts";
import type { Version } from "../trees/version.ts";

// These checks stop a run in which both sides of a command benchmark would run the same program file, since no change
// to that program could then be seen.

const BEFORE_PROGRAM = /^(\w+=.*|-.*|[\d.]+[sm]?|env|exec|time|timeout|nice|nohup|do|then|else|\{)$/;
/** Hidden folders usually hold toolchains. The exception is `.build`, where Swift puts its output. */
const DEPENDENCY = /\/(node_modules|vendor|tmp\/duel|\.(?!build\/)[^/]+)\//;
const ENVIRONMENT_MARKS = ["pyvenv.cfg", "conda-meta"];

/** Whether a file in `tree` was installed there, as part of a dependency or a toolchain. Both sides may share those. */
export function isDependency(path: string, tree: string): boolean {
  const isEnvironment = (folder: string): boolean =>
    folder !== tree && ENVIRONMENT_MARKS.some((mark) => entryAt(join(folder, mark)));
  return DEPENDENCY.test(path.slice(tree.length)) || upFrom(dirname(path), tree).some(isEnvironment);
}

/** The words that name the programs of the commands, as far as that can be told without a shell. */
export function programNames({ commands }: Settings): string[] {
  const parts = commands
    .filter(({ command }) => !/\bPATH=/.test(command))
    .flatMap(({ command }) => command.split(/[;&|()\n]/));
  const names = parts.flatMap(
    (part) =>
      part
        .replace(/["']/g, "")
        .split(/\s+/)
        .find((word) => word && !BEFORE_PROGRAM.test(word)) ?? [],
  );
  // A relative path leads into each side's own tree, and a use of DUEL_CANDIDATE_ROOT is deliberate.
  const mayBeShared = (name: string): boolean =>
    (!name.includes("/") || /^[/~$]/.test(name)) && !name.includes("DUEL_CANDIDATE_ROOT");
  return [...new Set(names)].filter(mayBeShared).sort();
}

/**
 * Runs the baseline's build, which must come after the candidate's. Tools that both need are installed by then, so if
 * this build writes one of the programs outside its tree, it has overwritten the candidate's.
 * @throws CannotCompare in that case.
 */
export async function withoutInstalling(names: string[], baseline: Version, build: () => Promise<void>): Promise<void> {
  const stamp = (path: string | undefined): string | undefined => path && stampOf(realpathSync(path));
  const before = names.map((name) => stamp(locate(name, baseline)));
  await build();
  for (const [index, name] of names.entries()) {
    const path = locate(name, baseline);
    if (path && !isWithin(baseline.tree, path) && stamp(path) !== before[index])
      throw shared(path, "the build installs outside its tree");
  }
}

/**
 * Checks that no program name leads the baseline into the candidate's tree. A dependency, or a script that the change
 * adds, is allowed.
 * @throws CannotCompare otherwise.
 */
export async function requireOwnPrograms(
  names: string[],
  { baseline, candidate }: Sides<Version>,
  git: Git,
): Promise<void> {
  for (const name of names) {
    const found = locate(name, baseline);
    const path = found && realpathSync(found);
    if (!path || !isWithin(candidate.tree, path) || isWithin(baseline.tree, path)) continue;
    if (isDependency(path, candidate.tree)) continue;
    const isNew = !entryAt(counterpart(path, candidate.tree, baseline.tree)) && (await git.ask("ls-files", "--", path));
    if (!isNew) throw shared(path, "is the candidate's");
  }
}

function locate(name: string, { root, env }: Version): string | undefined {
  const word = name.replace(/^~(?=\/)/, "$$HOME").replace(/\$\{?(\w+)\}?/g, (_, variable) => env[variable] ?? "");
  const folders = word.includes("/") ? [""] : (env.PATH ?? "").split(delimiter);
  return folders.map((folder) => resolve(root, folder, word)).find(isProgram);
}

function shared(path: string, why: string): CannotCompare {
  return new CannotCompare(
    `Both versions would run ${path}, which ${why}. Have c.build or --build make the program inside the tree, and ` +
      "call it by a relative path, such as target/release/tool. If it is a tool that both should share, install it " +
      "outside the project before Duel runs.",
  );
}
