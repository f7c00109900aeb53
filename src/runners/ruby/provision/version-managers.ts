import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "../../../system/processes.ts";
import { inToolCache, managedFolders, newestPrograms, versionsIn } from "../../version-files.ts";
import { isRelease, parseRubyName, type RubyName } from "./version-name.ts";

const TOOL_CACHE_ENGINES = { Ruby: "ruby", JRuby: "jruby", TruffleRuby: "truffleruby" };

/** The interpreters in the runner's tool cache and the version managers' folders that go by `wanted`, newest first. */
export function installedRubies(wanted: RubyName, env: Environment): string[] {
  const cached = Object.entries(TOOL_CACHE_ENGINES).flatMap(([tool, engine]) =>
    inToolCache(tool, env).map((entry) => ({ ...entry, engine })),
  );
  const managed = versionsIn(managerFolders(env)).flatMap(({ version, prefix }) => {
    const name = parseRubyName(version);
    return name ? { ...name, prefix } : [];
  });
  const isWanted = ({ engine, version }: RubyName): boolean =>
    engine === wanted.engine && isRelease(wanted.version, version);
  return newestPrograms([...cached, ...managed].filter(isWanted), ["bin/ruby"]);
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
