import { realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { CannotCompare } from "../failure.ts";
import { ifReadable, isFolder } from "../system/files.ts";
import { Given, type RawOptions } from "./given.ts";
import type { Settings } from "./settings.ts";
import { flag, namedCommand, pattern, RULES, readAll, secondsOrNone, shard, text } from "./values.ts";

/** What flags or inputs, and variables, say. `config` is set whenever the project has such a file. */
export type Options = Partial<Settings> & { project: string };

/**
 * Reads a front's options, and the `DUEL_<NAME>` variable of each one that it left out or empty.
 * @param label How the user knows an option, such as `--limit`.
 * @throws CannotCompare naming every value that cannot be read.
 */
export function parseOptions(
  raw: RawOptions,
  label: (name: string) => string,
  env: NodeJS.ProcessEnv = process.env,
): Options {
  const given = new Given(raw, label, env);
  const project = projectOf(given);
  const options = readAll<Partial<Settings>>({
    base: () => given.one("base", text),
    force: () => given.one("force", flag),
    filter: () => given.one("filter", pattern),
    shard: () => given.one("shard", shard),
    limit: () => given.one("limit", RULES.limit),
    notice: () => given.one("notice", RULES.limit),
    strict: () => given.one("strict", flag),
    confidence: () => given.one("confidence", RULES.confidence),
    timeout: () => given.one("timeout", RULES.timeout),
    timeLimit: () => given.one("time-limit", RULES.timeLimit),
    warm: () => given.one("warm", RULES.warm),
    causes: () => given.one("causes", secondsOrNone),
    jobs: () => given.one("jobs", RULES.jobs),
    processes: () => given.one("processes", RULES.processes),
    ruby: () => rubyOf(given),
    config: () => configOf(given, project),
    build: () => given.one("build", text),
    gemfile: () => given.one("gemfile", text),
    scripts: () => given.many("scripts", text),
    watch: () => given.many("watch", text),
    ignore: () => given.many("ignore", text),
    commands: () => commandsOf(given),
    comment: () => given.one("comment", RULES.comment),
    failOn: () => given.one("fail-on", RULES.failOn),
    acceptLabel: () => given.one("accept-label", text),
  });
  return { ...options, project };
}

function projectOf(given: Given): string {
  const folder = given.one("candidate", text) ?? ".";
  if (isFolder(folder)) return realpathSync(folder);
  throw new CannotCompare(`${given.label("candidate")} must be a folder, and ${resolve(folder)} is not one.`);
}

function rubyOf(given: Given): string | undefined {
  const ruby = given.one("ruby", text);
  if (ruby === "version_file") return "version-file";
  return ruby?.includes("/") ? resolve(ruby) : ruby;
}

/** A relative path is tried in the project, and then in the current directory. */
function configOf(given: Given, project: string): string | undefined {
  const named = given.one("config", text);
  const paths = named === undefined ? [join(project, ".duel.rb")] : [resolve(project, named), resolve(named)];
  const found = paths.find((path) => ifReadable(() => statSync(path).isFile()));
  if (found || named === undefined) return found;
  throw new CannotCompare(`${given.label("config")} must be a file, and ${paths[0]} is not one.`);
}

function commandsOf(given: Given): Settings["commands"] | undefined {
  const commands = given.many("command", namedCommand);
  const names = new Set<string>();
  for (const { name } of commands ?? []) {
    if (names.has(name)) throw new CannotCompare(`${given.label("command")} names ${JSON.stringify(name)} twice.`);
    names.add(name);
  }
  return commands;
}
