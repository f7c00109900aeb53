import { type Command, Option } from "commander";
import type { RawOptions } from "../settings/given.ts";

/** The flags and help of an option, and whether it may be given more than once. */
export type Flag = [flags: string, description: string, repeatable?: true];

export const CANDIDATE: Flag = ["--candidate <dir>", "the project (default: the current directory)"];
export const COMMAND: Flag = ["--command <name=command>", "benchmark a shell command, in any language", true];
export const BUILD: Flag = ["--build <command>", "build each version with this shell command"];

export const COMPARING: Flag[] = [
  ["--base <ref|dir|last-release>", "the baseline (default: where this branch left the main one)"],
  ["--force", "compare even if nothing changed that a benchmark could meet"],
  ["--watch <path>", "a path whose changes always call for a comparison", true],
  ["--ignore <path>", "a path whose changes call for none, unless a benchmark opens it", true],
];

export const BENCHMARKS: Flag[] = [
  ["--filter <regexp>", "only benchmarks whose names match"],
  ["--shard <k/n>", "only the kth of n even parts of the suite"],
  COMMAND,
  ["--scripts <glob>", "use benchmark-ips scripts as benchmarks", true],
];

export const PREPARING: Flag[] = [
  CANDIDATE,
  ["--config <file>", "read this in place of .duel.rb"],
  ["--ruby <path|version-file>", "the Ruby to run (default: the one on PATH)"],
  ["--gemfile <file>", "use this in place of Gemfile"],
  BUILD,
  ["--timeout <seconds>", "how long a worker may take to answer (default: 60)"],
];

export const JUDGING: Flag[] = [
  ["--limit <ratio>", "the slowdown above which the run fails (default: 1.05, or 5%)"],
  ["--notice <ratio>", "the slowdown above which it is reported (default: 1.02)"],
  ["--strict", "fail at 2% of CPU time, or at one more object"],
  ["--confidence <level>", "of each interval (default: 0.99)"],
  ["--time-limit <seconds>", "for the whole run (default: 7200)"],
  ["--jobs <n>", "pairs of workers at once (default: the cores, up to 4)"],
  ["--processes <n>", "the fewest pairs behind a verdict (default: 1)"],
  ["--warm <seconds>", "the longest warm-up of a worker (default: 10)"],
  ["--causes <seconds>", "the longest search for a regression's causes (default: 0.7)"],
];

export const OUTPUTS: Flag[] = [
  ["--json <file>", "also write the result as JSON"],
  ["--markdown <file>", "also write the result as Markdown"],
];

export function addFlags(command: Command, heading: string, flags: Flag[]): void {
  for (const [names, description, repeatable] of flags) {
    const option = new Option(names, repeatable ? `${description} (repeatable)` : description).helpGroup(heading);
    if (repeatable) option.argParser((value, earlier: string[] = []) => [...earlier, value]);
    command.addOption(option);
  }
}

/** What was typed, before or after the subcommand's name, by flag name. */
export function typedFlags(command: Command): RawOptions {
  const typed = command.options.map((option) => [option.name(), command.getOptionValue(option.attributeName())]);
  const own = Object.fromEntries(typed.filter(([, value]) => value !== undefined));
  return command.parent ? { ...typedFlags(command.parent), ...own } : own;
}

export function flagLabel(name: string): string {
  return `--${name}`;
}
