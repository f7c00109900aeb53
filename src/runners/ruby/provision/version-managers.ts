import { homedir } from "node:os";
import { join } from "node:path";
import { namesIn } from "../../../system/files.ts";
import type { Environment } from "../../../system/processes.ts";
import { isProgram } from "../../../system/programs.ts";
import { inToolCache, managedFolders } from "../../version-files.ts";
import { isRelease, parseRubyName, type RubyName } from "./version-name.ts";

interface Installed extends RubyName {
  prefix: string;
}

const TOOL_CACHE_ENGINES = { Ruby: "ruby", JRuby: "jruby", TruffleRuby: "truffleruby" };

/** The interpreters in the runner's tool cache and the version managers' folders that go by `wanted`, newest first. */
export function installedRubies(wanted: RubyName, env: Environment): string[] {
  const isStable = ({ version }: Installed): number => Number(/^[\d.]+$/.test(version));
  const cached = Object.entries(TOOL_CACHE_ENGINES).flatMap(([tool, engine]) =>
    inToolCache(tool, env).map((entry) => ({ ...entry, engine })),
  );
  return [...cached, ...managerFolders(env).flatMap(inFolder)]
    .filter(({ engine, version }) => engine === wanted.engine && isRelease(wanted.version, version))
    .sort((a, b) => isStable(b) - isStable(a) || b.version.localeCompare(a.version, "en", { numeric: true }))
    .map(({ prefix }) => join(prefix, "bin/ruby"))
    .filter(isProgram);
}

/** Where rbenv, chruby, mise, asdf and rvm keep their Rubies. */
function managerFolders(env: Environment): string[] {
  const home = env.HOME || homedir();
  const rvm = [env.rvm_path || join(home, ".rvm"), "/usr/local/rvm", "/usr/share/rvm"];
  return [
    join(env.RBENV_ROOT || join(home, ".rbenv"), "versions"),
    join(home, ".rubies"),
    "/opt/rubies",
    ...managedFolders("ruby", env),
    ...rvm.map((folder) => join(folder, "rubies")),
  ];
}

function inFolder(folder: string): Installed[] {
  return namesIn(folder).flatMap((entry) => {
    const name = parseRubyName(entry);
    return name ? [{ ...name, prefix: join(folder, entry) }] : [];
  });
}
