import { relative } from "node:path";
import type { Result } from "../result/result.ts";
import type { Options } from "../settings/options.ts";
import { bySide, type Sides } from "../sides.ts";
import type { Ruby, Version } from "../trees/version.ts";

/** As reports name it: `ruby 3.4.1`. */
export function rubyName(ruby: Ruby | null): string | null {
  return ruby && `${ruby.engine} ${ruby.version}`;
}

/** The gems whose versions differ, but for the project itself and Bundler. */
export function dependencyChanges(versions: Sides<Version>): Result["dependencies"] {
  const gems = bySide((side) => {
    const { bundle, root } = versions[side];
    const others = bundle?.gems.filter(({ name, dir }) => name !== "bundler" && dir !== root) ?? [];
    // A gem from git can change without its version.
    const revision = (dir: string): string =>
      /\/bundler\/gems\/[^/]*-([\da-f]{7})[\da-f]{5}(\/|$)/.exec(dir)?.[1] ?? "";
    return new Map(others.map(({ name, version, dir }) => [name, `${version} ${revision(dir)}`.trim()]));
  });
  return [...new Set([...gems.baseline.keys(), ...gems.candidate.keys()])]
    .sort()
    .map((name) => ({ name, ...bySide((side) => gems[side].get(name) ?? null) }))
    .filter(({ baseline, candidate }) => baseline !== candidate);
}

/**
 * The arguments, besides `--base` and `--filter`, with which `duel` repeats a run from the project's folder.
 * @param confidential Shell commands to give as placeholders.
 */
export function argumentsOf(options: Options, ruby: Options["ruby"], confidential: string[] = []): string[] {
  const { project, config, build, commands, force, strict } = options;
  const shown = (command: string, placeholder: string): string =>
    confidential.includes(command) ? placeholder : command;
  const named = config && relative(project, config);
  const flags = {
    limit: options.limit,
    notice: options.notice,
    confidence: options.confidence,
    processes: options.processes,
    warm: options.warm,
    timeout: options.timeout,
    ruby: options.ruby ?? (ruby === "version-file" ? ruby : undefined),
    config: named === ".duel.rb" ? undefined : named,
    build: build && shown(build, "<build input>"),
    gemfile: options.gemfile,
    scripts: options.scripts,
    watch: options.watch,
    ignore: options.ignore,
    command: commands?.map(({ name, command }) => `${name}=${shown(command, "<command>")}`),
  };
  const given = Object.entries(flags).flatMap(([flag, value]) =>
    [value ?? []].flat().flatMap((one) => [`--${flag}`, String(one)]),
  );
  return [...(force ? ["--force"] : []), ...(strict ? ["--strict"] : []), ...given];
}
