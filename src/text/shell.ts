import { normalize } from "node:path";

/** Text as one word of a POSIX shell, in quotes only where it needs them. */
export function shellWord(text: string): string {
  return /^[\w./:=+,-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The words of a command, as the paths that they may be. */
export function pathsIn(command: string): string[] {
  const quoted = [...command.matchAll(/"([^"]+)"|'([^']+)'/g)].map(([, double, single]) => double ?? single ?? "");
  const words = [...quoted, ...(command.match(/[^\s"'`=;|&<>()]+/g) ?? [])];
  return words.map((word) => normalize(word).replace(/(?<=.)\/$/, ""));
}
