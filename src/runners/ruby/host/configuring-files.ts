import { dirname, join, relative, resolve } from "node:path";
import { type Settings, settingsPaths } from "../../../settings/settings.ts";
import { entryAt, textOf } from "../../../system/files.ts";

/** Matches Ruby source that changes Duel's settings. */
export const CONFIGURES = /^[^#\n]*\bDuel\.configure\b/m;
const LOADING_LINE = /^[^#\n]*(?<!\.)\b(require(_relative)?|load|(File|IO|YAML|JSON|Psych|Pathname|Dir)\b)[^\n]*/gm;
const STRING = /["'](?:#\{[^}]*\}\/)?([^"'#\n]+)["']/g;
/** `.duel.rb` may load the code under test too. */
const APPLICATION = /^(lib|app|ext)\/|^config\/(application|boot|environment)\.rb$/;

/** The settings files, even if they are gone, with the project's own plugins and the files that these load or read. */
export function settingsFiles(settings: Settings, plugins: string[]): Set<string> {
  const root = settings.project;
  const { config, toml } = settingsPaths(settings);
  const files = new Set([config, toml, ...plugins.map((name) => join(root, "lib/duel", `${name}.rb`))]);
  // The loop also visits the files that it adds.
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
