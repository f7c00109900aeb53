import * as core from "@actions/core";
import { type Options, parseOptions } from "../settings/options.ts";
import { check, flag, text } from "../settings/values.ts";

/** Inputs that mean what the command's flags of the same name do. */
const SHARED = [
  ...["base", "force", "filter", "shard", "limit", "confidence", "timeout", "time-limit", "jobs", "warm", "ruby"],
  ...["config", "build", "scripts", "watch", "gemfile", "comment", "fail-on", "accept-label"],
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
  // A job that only reports has no checkout, and finds the project's folder in the results.
  const unused = results.length > 0 ? { candidate: undefined, config: undefined } : {};
  return {
    options: parseOptions({ ...Object.fromEntries(raw), ...unused }, label),
    cache: check(flag, core.getInput("cache") || true, label("cache")),
    cachePaths: lines("cache-paths").map((path) => check(folderOfTree, path, label("cache-paths"))),
    results,
  };
}

function label(name: string): string {
  return `The \`${RENAMED[name] ?? name}\` input`;
}

function lines(name: string): string[] {
  return core.getMultilineInput(name).filter(Boolean);
}
