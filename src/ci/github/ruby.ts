import { dirname } from "node:path";
import * as core from "@actions/core";
import { rubyOfGemfile } from "../../runners/ruby/provision/gemfile-ruby.ts";
import { inspectRuby } from "../../runners/ruby/provision/interpreter.ts";
import type { RubyServices } from "../../runners/ruby/provision/interpreter-finder.ts";
import { readVersionFile } from "../../runners/ruby/provision/version-file.ts";
import { matchesName } from "../../runners/ruby/provision/version-name.ts";
import type { Environment } from "../../system/processes.ts";
import { programsOnPath } from "../../system/programs.ts";
import { type Machine, RubyInstaller } from "./ruby-installer.ts";

/** The Ruby that is used if the project names none and the job has set none up. Any release of it will do. */
export const USUAL_RUBY = "4.0";

/** Where a runner's image keeps the Ruby that it comes with. */
const SYSTEM_FOLDERS = /^(\/usr)?\/bin$|^\/(opt\/homebrew|usr\/local)\/opt\//;

/** How the Action chooses and gets a Ruby where the settings name none. */
export function rubyChoices(env: Environment, machine: Machine): RubyServices {
  const installer = new RubyInstaller(machine);
  const isStockRuby = (path: string): boolean => SYSTEM_FOLDERS.test(dirname(path));
  const [onPath] = programsOnPath("ruby", env);
  const setUp = onPath && !isStockRuby(onPath) ? onPath : undefined;
  return {
    async defaultRuby(project, gemfile) {
      if (!setUp) return "version-file";
      const file = readVersionFile(project);
      const wanted = gemfile === undefined ? undefined : rubyOfGemfile(gemfile);
      if (!file && !wanted) return undefined;
      // If this Ruby does not start, it is a version manager's shim, and the version that the file names is missing.
      const ruby = await inspectRuby(setUp, project, env).catch(() => undefined);
      const isProjects = !ruby || (file ? matchesName(ruby, file.name) : wanted?.allows(ruby));
      return isProjects ? "version-file" : undefined;
    },
    fallbackRuby: setUp ? undefined : USUAL_RUBY,
    isStockRuby,
    // On a system that has no prebuilt Rubies, it is no surprise to get another.
    warnOfRuby: machine.platform ? core.warning : undefined,
    installRuby: (name) => installer.install(name),
  };
}
