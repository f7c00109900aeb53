import type { Result } from "../result/result.ts";
import { baseOf, shortCommit } from "./links.ts";
import { oneLine } from "./plain.ts";

/** Text as one word of a POSIX shell, in quotes only where it needs them. */
export function shellWord(text: string): string {
  return /^[\w./:=+,-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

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
