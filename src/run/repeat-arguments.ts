import { relative } from "node:path";
import type { Options } from "../settings/options.ts";
import { settingsPaths } from "../settings/settings.ts";

/**
 * The arguments, besides `--base` and `--filter`, with which `duel` repeats a run from the project's folder.
 * @param confidential Shell commands to give as placeholders.
 */
export function argumentsOf(options: Options, ruby: Options["ruby"], confidential: string[] = []): string[] {
  const { project, config, toml, build, commands, force, strict } = options;
  const shown = (command: string, placeholder: string): string =>
    confidential.includes(command) ? placeholder : command;
  const usual = Object.values(settingsPaths({ project }));
  const named = [config, toml].find((path) => path && !usual.includes(path));
  const flags = {
    limit: options.limit,
    notice: options.notice,
    confidence: options.confidence,
    processes: options.processes,
    warm: options.warm,
    timeout: options.timeout,
    ruby: options.ruby ?? (ruby === "version-file" ? ruby : undefined),
    config: named && relative(project, named),
    build: build && shown(build, "<build input>"),
    gemfile: options.gemfile,
    runners: options.runners,
    scripts: options.scripts,
    tests: options.tests,
    watch: options.watch,
    ignore: options.ignore,
    command: commands?.map(({ name, command }) => `${name}=${shown(command, "<command>")}`),
  };
  const given = Object.entries(flags).flatMap(([flag, value]) =>
    [value ?? []].flat().flatMap((one) => [`--${flag}`, String(one)]),
  );
  return [...(force ? ["--force"] : []), ...(strict ? ["--strict"] : []), ...given];
}
