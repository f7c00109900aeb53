import { dirname, join, relative, resolve } from "node:path";
import { type Settings, settingsPaths } from "../settings/settings.ts";
import { entryAt, isWithin, textOf } from "../system/files.ts";
import { isCiFile, isTest } from "../trees/roles.ts";
import type { Baseline } from "../trees/version.ts";
import type { Run } from "./run.ts";

const WORKFLOW = /(^|\/)\.(github|gitea|forgejo)\/(workflows|actions)\/.*\.ya?ml$/;
/** The Action, or the command. */
const RUNS_DUEL =
  /^[^#\n]*(\buses["']?\s*:\s*["']?(https:\/\/[^/\s]+\/)?duel\/action(?![\w-])|(?<![\w.-])duel(-action)? +--\w)/im;
const CONFIGURES = /^[^#\n]*\bDuel\.configure\b/m;
const LOADING_LINE = /^[^#\n]*(?<!\.)\b(require(_relative)?|load|(File|IO|YAML|JSON|Psych|Pathname|Dir)\b)[^\n]*/gm;
const STRING = /["'](?:#\{[^}]*\}\/)?([^"'#\n]+)["']/g;
/** `.duel.rb` may load the code under test too. */
const APPLICATION = /^(lib|app|ext)\/|^config\/(application|boot|environment)\.rb$/;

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
  for (const path of paths) if (await holdsSettings(path)) edited.push(path);
  return edited.sort();
}

/** The settings files, even if they are gone, with the project's own plugins and the files that these load or read. */
function settingsFiles(settings: Settings, plugins: string[]): Set<string> {
  const root = settings.project;
  const { config, toml } = settingsPaths(settings);
  const files = new Set([config, toml, ...plugins.map((name) => join(root, "lib/duel", `${name}.rb`))]);
  // A set's iteration takes in what is added meanwhile.
  for (const file of files) {
    if (file !== config && !file.endsWith(".rb")) continue;
    for (const loaded of loadedBy(file, root)) {
      if (!APPLICATION.test(relative(root, loaded)) || textOf(loaded)?.includes("Duel.configure")) files.add(loaded);
    }
  }
  return new Set([...files].map((file) => relative(root, file)));
}

function loadedBy(file: string, root: string): string[] {
  const names = (textOf(file)?.match(LOADING_LINE) ?? []).flatMap((line) =>
    [...line.matchAll(STRING)].flatMap(([, name = ""]) => [name, `${name}.rb`]),
  );
  return names
    .flatMap((name) => [resolve(dirname(file), name), resolve(root, name)])
    .filter((path) => entryAt(path)?.isDirectory() === false);
}
