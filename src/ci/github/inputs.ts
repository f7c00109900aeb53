import * as core from "@actions/core";
import { CannotCompare } from "../../failure.ts";
import { type Options, parseOptions } from "../../settings/options.ts";
import { check, flag, namedCommand, text } from "../../settings/values.ts";

/** Inputs that mean what the command's flags of the same name do. */
const SHARED = [
  ...["base", "force", "filter", "shard", "limit", "confidence", "timeout", "time-limit", "jobs", "warm", "ruby"],
  ...["config", "build", "scripts", "watch", "gemfile", "comment", "fail-on", "accept-label"],
  ...["notice", "strict", "ignore"],
];

/** By the flag's name. */
const RENAMED: Record<string, string> = { candidate: "working-directory", command: "commands" };

const folderOfTree = text.regex(/^[^/~][^*]*$/, "folders relative to the project, such as target");

export interface Inputs {
  options: Options;
  cache: boolean;
  cachePaths: string[];
  /** Globs. */
  results: string[];
}

/** @throws CannotCompare naming the input that cannot be read. */
export function readInputs(): Inputs {
  const raw = [...SHARED, ...Object.keys(RENAMED)].map((name) => [name, core.getInput(RENAMED[name] ?? name)]);
  const results = lines("results");
  checkCommands();
  // A job that only reports has no checkout, and finds the project's folder in the results.
  const unused = results.length > 0 ? { candidate: undefined, config: undefined } : {};
  return {
    options: parseOptions({ ...Object.fromEntries(raw), ...unused }, label),
    cache: check(flag, core.getInput("cache") || true, label("cache")),
    cachePaths: lines("cache-paths").map((path) => check(folderOfTree, path, label("cache-paths"))),
    results,
  };
}

/** The usual message would quote the line, which may hold a secret. */
function checkCommands(): void {
  const wrong = lines("commands").findIndex((line) => !namedCommand.safeParse(line).success);
  if (wrong >= 0)
    throw new CannotCompare(`${label("command")} must be NAME=SHELL COMMAND, and line ${wrong + 1} is not.`);
}

function label(name: string): string {
  return `The \`${RENAMED[name] ?? name}\` input`;
}

function lines(name: string): string[] {
  return core.getMultilineInput(name).filter(Boolean);
}
