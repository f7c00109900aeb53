import type { Result } from "../result/result.ts";
import { literally } from "../text/pattern.ts";
import { oneLine } from "../text/plain.ts";
import { shellWord } from "../text/shell.ts";
import { baseOf, shortCommit } from "./links.ts";
import { firstNames } from "./names.ts";

/** The shell command that measures some benchmarks again, or all of them, from the top of the repository. */
export function reproduction(result: Result, names?: string[]): string {
  const { settings } = result;
  const base = baseOf(result);
  const words = [
    "duel",
    ...(base ? ["--base", shortCommit(base, 12)] : []),
    ...(names ? ["--filter", filterFor(firstNames(names))] : []),
    ...(settings.arguments ?? []),
  ];
  const command = words.map(shellWord).join(" ");
  return settings.directory ? `cd ${shellWord(settings.directory)} && ${command}` : command;
}

function filterFor(names: string[]): string {
  const any = names.map((name) => oneLine(literally(name))).join("|");
  return names.length > 1 ? `^(${any})$` : `^${any}$`;
}
