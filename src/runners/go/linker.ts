// Most of the time of a `go test -c` that only links goes to finding that out. So a package is built once, with flags
// that make `go` print its commands and keep its temporary files, and further layouts repeat the linker's command.

export const SHOW_COMMANDS = ["-x", "-work"];

/** `go` quotes a word as a Go string if it has a space or the like. */
const WORD = /"(?:\\.|[^"\\])*"|\S+/g;
const LINKER = /\/pkg\/tool\/\w+\/link$/;

/** The linker's command line with more flags, which beat its own. */
export type LinkCommand = (flags: string[]) => [program: string, ...args: string[]];

/** @param output What `go` printed with `SHOW_COMMANDS`. Undefined if that shows no link. */
export function linkCommandIn(output: string): LinkCommand | undefined {
  const work = /^WORK=(.*)/m.exec(output)?.[1];
  const line = output.split("\n").findLast((it) => it.includes("/importcfg.link "));
  const words = line?.match(WORD)?.map(unquoted) ?? [];
  const start = words.findIndex((word) => LINKER.test(word));
  const [program = "", ...args] = words.slice(start).map((word) => word.replace(/^\$WORK/, () => work ?? ""));
  return work && start >= 0 ? (flags) => [program, ...args.toSpliced(-1, 0, ...flags)] : undefined;
}

function unquoted(word: string): string {
  return word.startsWith('"') ? word.slice(1, -1).replace(/\\(["\\])/g, "$1") : word;
}
