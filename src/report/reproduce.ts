import type { Result } from "../result/result.ts";
import { oneLine } from "../text/plain.ts";
import { shellWord } from "../text/shell.ts";
import { baseOf, shortCommit } from "./links.ts";

/** The shell command that measures one benchmark again, or all of them, from the top of the repository. */
export function reproduction(result: Result, name?: string): string {
  const { settings } = result;
  const base = baseOf(result);
  const words = [
    "duel",
    ...(base ? ["--base", shortCommit(base, 12)] : []),
    ...(name === undefined ? [] : ["--filter", `^${oneLine(name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))}$`]),
    ...(settings.arguments ?? []),
  ];
  const command = words.map(shellWord).join(" ");
  return settings.directory ? `cd ${shellWord(settings.directory)} && ${command}` : command;
}
