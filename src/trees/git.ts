import { CannotCompare } from "../failure.ts";
import { type Environment, type Finished, run } from "../system/processes.ts";

/** Git, run in one folder. */
export interface Git {
  /** Returns standard output without its last line break. @throws CannotCompare with git's message, if it fails. */
  run(...args: string[]): Promise<string>;
  /** Like `run`, but returns undefined if git fails. */
  ask(...args: string[]): Promise<string | undefined>;
  /** The records of a command that was given `-z`. */
  list(...args: string[]): Promise<string[]>;
}

/** Git sets these variables for its hooks. They would point every command at the hook's repository and index. */
const LOCATION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR)$/;

export const SETTINGS = ["core.hooksPath=/dev/null", "core.fsmonitor=false", "gc.auto=0", "maintenance.auto=false"];

/** `env` without the variables that tell git where a repository is. */
export function withoutGitLocation(env: NodeJS.ProcessEnv): Environment {
  const kept = Object.entries(env).filter(([name, value]) => value !== undefined && !LOCATION.test(name));
  return Object.fromEntries(kept) as Environment;
}

/**
 * The commands run no hook, never prompt, and do not refresh the index as a side effect.
 * @param env Added to Duel's own environment.
 */
export function openGit(dir: string, env: Environment = {}): Git {
  const whole = { ...withoutGitLocation(process.env), GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", ...env };
  const start = (args: string[]): Promise<Finished> =>
    run("git", [...SETTINGS.flatMap((setting) => ["-c", setting]), ...args], { cwd: dir, env: whole, capture: true });
  const output = ({ stdout }: Finished): string => stdout.replace(/\n$/, "");
  const git: Git = {
    async run(...args) {
      const finished = await start(args);
      if (finished.ok) return output(finished);
      const command = args.find((arg) => /^[a-z-]+$/.test(arg) && !arg.startsWith("-"));
      throw new CannotCompare(finished.tail.after(`git ${command} in ${dir} ${finished.how}.`));
    },
    async ask(...args) {
      const finished = await start(args);
      return finished.ok ? output(finished) : undefined;
    },
    list: async (...args) => (await git.run(...args)).split("\0").filter(Boolean),
  };
  return git;
}
