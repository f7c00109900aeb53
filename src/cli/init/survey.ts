import { readSettings } from "../../run/read-settings.ts";
import { type Languages, languagesFor } from "../../runners/all.ts";
import type { FirstBenchmarks } from "../../runners/language.ts";
import type { Options } from "../../settings/options.ts";
import type { Settings } from "../../settings/settings.ts";
import type { Environment } from "../../system/processes.ts";
import type { Git } from "../../trees/git.ts";
import { mainBranchOf } from "../../trees/history.ts";
import { openRepository } from "../../trees/repository.ts";

/** What `init` knows of a project before it writes anything. */
export interface Survey {
  options: Options;
  settings: Settings;
  /** The repository's folder, or the project's outside git. */
  top: string;
  /** The project within `top`; empty at the top. */
  directory: string;
  mainBranch: string;
  env: Environment;
  git: Git;
  languages: Languages;
}

/** How a project gets its first benchmarks. */
export interface Start extends FirstBenchmarks {
  /** Benchmarks that are shell commands, and so are written into the workflow. */
  commands?: Settings["commands"];
}

export async function survey(options: Options): Promise<Survey> {
  const env = process.env as Environment;
  const front = { env, progress: () => {} };
  const [{ top, directory, git }, { settings }] = await Promise.all([
    openRepository(options.project),
    readSettings(options, front),
  ]);
  const mainBranch = settings.mainBranch ?? (await likelyMainBranch(git));
  return { options, settings, top, directory, mainBranch, env, git, languages: languagesFor(options.project, front) };
}

/** They choose which gems are installed, so a project that needs one here needs it in CI too. They hold no secret. */
const GROUP_VARIABLES = ["BUNDLE_WITHOUT", "BUNDLE_WITH", "BUNDLE_ONLY"];

/** The variables that the CI job should take over from the user's shell. Undefined if there are none. */
export function jobVariables({ env }: Survey, languages: string[]): Environment | undefined {
  const given = GROUP_VARIABLES.flatMap((name) => (env[name] ? [[name, env[name]]] : []));
  return languages.includes("ruby") && given.length > 0 ? Object.fromEntries(given) : undefined;
}

/** Unlike a comparison, this needs an answer even in a repository with no commits. */
async function likelyMainBranch(git: Git): Promise<string> {
  return (await mainBranchOf(git))?.name || (await git.ask("branch", "--show-current")) || "main";
}
