import { homedir } from "node:os";
import { join } from "node:path";
import { entryAt, namesIn } from "../../../system/files.ts";
import type { Environment } from "../../../system/processes.ts";
import { isProgram } from "../../../system/programs.ts";
import { isRelease, parseRubyName, type RubyName } from "./version-name.ts";

interface Installed extends RubyName {
  prefix: string;
}

const TOOL_CACHE_ENGINES = { Ruby: "ruby", JRuby: "jruby", TruffleRuby: "truffleruby" };

/** The interpreters in the runner's tool cache and the version managers' folders that go by `wanted`, newest first. */
export function installedRubies(wanted: RubyName, env: Environment): string[] {
  const isStable = ({ version }: Installed): number => Number(/^[\d.]+$/.test(version));
  return [...inToolCache(env), ...managerFolders(env).flatMap(inFolder)]
    .filter(({ engine, version }) => engine === wanted.engine && isRelease(wanted.version, version))
    .sort((a, b) => isStable(b) - isStable(a) || b.version.localeCompare(a.version, "en", { numeric: true }))
    .map(({ prefix }) => join(prefix, "bin/ruby"))
    .filter(isProgram);
}

/** Where rbenv, chruby, mise, asdf and rvm keep their Rubies. */
function managerFolders(env: Environment): string[] {
  const home = env.HOME || homedir();
  const mise = env.MISE_DATA_DIR || join(env.XDG_DATA_HOME || join(home, ".local/share"), "mise");
  const rvm = [env.rvm_path || join(home, ".rvm"), "/usr/local/rvm", "/usr/share/rvm"];
  return [
    join(env.RBENV_ROOT || join(home, ".rbenv"), "versions"),
    join(home, ".rubies"),
    "/opt/rubies",
    join(env.MISE_INSTALLS_DIR || join(mise, "installs"), "ruby"),
    join(env.ASDF_DATA_DIR || join(home, ".asdf"), "installs/ruby"),
    ...rvm.map((folder) => join(folder, "rubies")),
  ];
}

function inFolder(folder: string): Installed[] {
  return namesIn(folder).flatMap((entry) => {
    const name = parseRubyName(entry);
    return name ? [{ ...name, prefix: join(folder, entry) }] : [];
  });
}

/** An entry counts only with its marker, which is written when the archive has been unpacked to its end. */
function inToolCache(env: Environment): Installed[] {
  const caches = [env.RUNNER_TOOL_CACHE, "/opt/hostedtoolcache", "/Users/runner/hostedtoolcache"];
  return caches
    .flatMap((cache) =>
      Object.entries(cache ? TOOL_CACHE_ENGINES : {}).flatMap(([tool, engine]) => {
        const folder = join(cache ?? "", tool);
        return namesIn(folder).map((version) => ({ engine, version, prefix: join(folder, version, process.arch) }));
      }),
    )
    .filter(({ prefix }) => entryAt(`${prefix}.complete`));
}
