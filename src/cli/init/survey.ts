import { readSettings } from "../../run/read-settings.ts";
import type { Options } from "../../settings/options.ts";
import type { Settings } from "../../settings/settings.ts";
import type { Environment } from "../../system/processes.ts";
import type { Git } from "../../trees/git.ts";
import { mainBranchOf } from "../../trees/history.ts";
import { openRepository } from "../../trees/repository.ts";

/** What `init` knows of a project before it writes anything. */
export interface Survey {
  settings: Settings;
  /** The repository's folder, or the project's outside git. */
  top: string;
  /** The project within `top`; empty at the top. */
  directory: string;
  mainBranch: string;
  env: Environment;
  git: Git;
}

/** How a project gets its first benchmarks. */
export interface Start {
  /** The text of each file, by its path relative to the project. */
  files: Record<string, string>;
  /** Benchmarks that are shell commands, and so are written into the workflow. */
  commands?: Settings["commands"];
  /** Sentences for the user. */
  advice: string[];
  /** What the user must mend before `init` can write benchmarks. */
  obstacle?: string;
}

export async function survey(options: Options): Promise<Survey> {
  const env = process.env as Environment;
  const [{ top, directory, git }, { settings }] = await Promise.all([
    openRepository(options.project),
    readSettings(options, { env, progress: () => {} }),
  ]);
  return { settings, top, directory, mainBranch: settings.mainBranch ?? (await likelyMainBranch(git)), env, git };
}

/** Unlike a comparison, this needs an answer even in a repository with no commits. */
async function likelyMainBranch(git: Git): Promise<string> {
  return (await mainBranchOf(git))?.name || (await git.ask("branch", "--show-current")) || "main";
}
