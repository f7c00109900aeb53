import * as core from "@actions/core";
import { CannotCompare } from "../../failure.ts";
import { type Options, parseOptions } from "../../settings/options.ts";
import { keysIn, nameIn } from "../../settings/table.ts";
import { check, flag, namedCommand, text } from "../../settings/values.ts";

/** The name of each setting's input, by the name of its flag, which is how `parseOptions` knows it. */
const INPUTS = new Map(keysIn("input").map((key) => [nameIn("flag", key), nameIn("input", key)]));

const folderOfTree = text.regex(/^[^/~][^*]*$/, "folders relative to the project, such as target");

export interface Inputs {
  options: Options;
  cache: boolean;
  cachePaths: string[];
  html: boolean;
  /** Globs of the result files to report. With any, the step measures nothing. */
  results: string[];
}

/** @throws CannotCompare naming the input that cannot be read. */
export function readInputs(): Inputs {
  const raw = [...INPUTS].map(([flag, input]) => [flag, core.getInput(input)]);
  const results = lines("results");
  checkCommands();
  // A job that only reports has no checkout, and finds the project's folder in the results.
  const unused = results.length > 0 ? { candidate: undefined, config: undefined } : {};
  return {
    options: parseOptions({ ...Object.fromEntries(raw), ...unused }, label),
    cache: check(flag, core.getInput("cache") || true, label("cache")),
    cachePaths: lines("cache-paths").map((path) => check(folderOfTree, path, label("cache-paths"))),
    html: check(flag, core.getInput("html") || true, label("html")),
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
  return `The \`${INPUTS.get(name) ?? name}\` input`;
}

function lines(name: string): string[] {
  return core.getMultilineInput(name).filter(Boolean);
}
