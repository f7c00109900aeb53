import { join } from "node:path";
import { CONFIGURES, settingsFiles } from "../runners/ruby/host/configuring-files.ts";
import { isWithin, textOf } from "../system/files.ts";
import { isCiFile, isTest } from "../trees/roles.ts";
import type { Baseline } from "../trees/version.ts";
import type { Run } from "./run.ts";

const WORKFLOW = /(^|\/)\.(github|gitea|forgejo)\/(workflows|actions)\/.*\.ya?ml$/;
/** Matches a line of a CI file that runs the Action or the command. */
const RUNS_DUEL =
  /^[^#\n]*(\buses["']?\s*:\s*["']?(https:\/\/[^/\s]+\/)?duel\/action(?![\w-])|(?<![\w.-])duel(-action)? +--\w|(- |script: +)duel *$)/im;

/** How many of the baseline's files are read at once. Each takes a run of git, and in a partial clone also a fetch. */
const READERS = 8;

/** Those of the changed `paths` that hold Duel's settings. All are relative to the project. */
export async function editedSettings(paths: string[], run: Run, baseline: Baseline): Promise<string[]> {
  const { settings, repository, front, host } = run;
  const { directory } = repository;
  const own = settingsFiles(settings, host?.pluginNames ?? []);
  const isNewProject = async (): Promise<boolean> =>
    directory !== "" && !(await baseline.files()).some((path) => isWithin(directory, path));
  const holdsSettings = async (path: string): Promise<boolean> => {
    if (path === front.workflow) return true;
    if (own.has(path)) return !(await isNewProject());
    const sign =
      WORKFLOW.test(path) || isCiFile(path) ? RUNS_DUEL : settings.config && path.endsWith(".rb") && CONFIGURES;
    if (!sign || isTest(settings.project, path)) return false;
    const texts = [textOf(join(settings.project, path)), await baseline.textOf(join(directory, path))];
    return texts.some((text) => sign.test(text ?? ""));
  };
  const edited: string[] = [];
  const waiting = paths.values();
  const read = async (): Promise<void> => {
    for (const path of waiting) if (await holdsSettings(path)) edited.push(path);
  };
  await Promise.all(Array.from({ length: READERS }, read));
  return edited.sort();
}
