import { dirname } from "node:path";
import * as core from "@actions/core";
import { messageOf } from "../../failure.ts";
import type { Front } from "../../run/front.ts";
import { inspectRuby } from "../../runners/ruby/provision/interpreter.ts";
import { readVersionFile } from "../../runners/ruby/provision/version-file.ts";
import { installedRubies } from "../../runners/ruby/provision/version-managers.ts";
import { matchesName } from "../../runners/ruby/provision/version-name.ts";
import type { Environment } from "../../system/processes.ts";
import { programsOnPath } from "../../system/programs.ts";
import { type Machine, RubyInstaller, thisMachine } from "./ruby-installer.ts";

/** The Ruby that is used if the project names none and the job has set none up. */
export const PINNED_RUBY = "4.0.5";

/** Where a runner's image keeps the Ruby that it comes with. */
const SYSTEM_FOLDERS = /^(\/usr)?\/bin$|^\/(opt\/homebrew|usr\/local)\/opt\//;

/** How the Action chooses and gets a Ruby where the settings name none. */
export function rubyChoices(
  env: Environment,
  machine: Machine = thisMachine(env),
): Required<Pick<Front, "defaultRuby" | "fallbackRuby" | "installRuby">> {
  const installer = new RubyInstaller(machine);
  const [onPath] = programsOnPath("ruby", env);
  const setUp = onPath && !SYSTEM_FOLDERS.test(dirname(onPath)) ? onPath : undefined;
  return {
    async defaultRuby(project) {
      if (!setUp) return "version-file";
      const file = readVersionFile(project);
      if (!file) return undefined;
      // If this Ruby does not start, it is a version manager's shim, and the version that the file names is missing.
      const ruby = await inspectRuby(setUp, project, env).catch(() => undefined);
      return ruby && !matchesName(ruby, file.name) ? undefined : "version-file";
    },
    async fallbackRuby() {
      if (setUp) return undefined;
      const [installed] = installedRubies({ engine: "ruby", version: PINNED_RUBY }, env);
      if (installed || !machine.platform) return installed;
      return installer.install(PINNED_RUBY).catch((error: unknown) => {
        core.warning(`${messageOf(error)}\nThe Ruby on PATH is used instead.`);
        return undefined;
      });
    },
    installRuby: (name) => installer.install(name),
  };
}
