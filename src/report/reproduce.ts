import type { Result } from "../result/result.ts";
import { shortCommit } from "./links.ts";
import { oneLine } from "./plain.ts";

/** Text as one word of a POSIX shell, in quotes only where it needs them. */
export function shellWord(text: string): string {
  return /^[\w./:=+,-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The shell command that measures one benchmark again, or all of them, from the top of the repository. */
export function reproduction({ settings, baseline }: Result, name?: string): string {
  const base = baseline.commit ? shortCommit(baseline.commit, 12) : settings.base;
  const words = [
    "duel",
    ...(typeof base === "string" ? ["--base", base] : []),
    ...(name === undefined ? [] : ["--filter", `^${oneLine(name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))}$`]),
    ...(settings.arguments ?? []),
  ];
  const command = words.map(shellWord).join(" ");
  return settings.directory ? `cd ${shellWord(settings.directory)} && ${command}` : command;
}
