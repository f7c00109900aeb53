import { type Command, Option } from "commander";
import type { RawOptions } from "../settings/given.ts";
import { type Key, nameIn, settingOf, shownDefault } from "../settings/table.ts";

/** The flags and help of an option, and whether it may be given more than once. */
export type Flag = [flags: string, description: string, repeatable?: true];

/** The flag of a setting, as the table of settings describes it. */
function flagOf(key: Key): Flag {
  const { value, help, list } = settingOf(key);
  const flag = flagLabel(nameIn("flag", key));
  const usual = shownDefault(key);
  return [value ? `${flag} <${value}>` : flag, usual ? `${help} (default: ${usual})` : help, list && true];
}

function flagsOf(...keys: Key[]): Flag[] {
  return keys.map(flagOf);
}

export const CANDIDATE = flagOf("project");
export const COMMAND = flagOf("commands");
export const FORCE = flagOf("force");
export const RUNNERS = flagOf("runners");
export const BUILD = flagOf("build");

// The groups of `duel --help`.
export const COMPARING = flagsOf("base", "force", "watch", "ignore");
export const BENCHMARKS = flagsOf("filter", "shard", "runners", "commands", "scripts", "tests");
export const PREPARING = flagsOf("project", "config", "ruby", "gemfile", "build", "timeout");
export const JUDGING = flagsOf(
  "limit",
  "notice",
  "strict",
  "confidence",
  "timeLimit",
  "jobs",
  "processes",
  "warm",
  "causes",
);

/** The settings that apply where Duel itself chooses the commits. */
export const OF_THE_PAST = [
  ...flagsOf("watch", "ignore", "filter", "runners", "commands", "scripts", "tests"),
  ...PREPARING,
  ...JUDGING,
];

export const OUTPUTS: Flag[] = [
  ["--json <file>", "also write the result as JSON"],
  ["--markdown <file>", "also write the result as Markdown"],
];

export const HTML: Flag = ["--html <file>", "also write a page with flame graphs and the diff"];

export function addFlags(command: Command, heading: string, flags: Flag[]): void {
  for (const [names, description, repeatable] of flags) {
    const option = new Option(names, repeatable ? `${description} (repeatable)` : description).helpGroup(heading);
    if (repeatable) option.argParser((value, earlier: string[] = []) => [...earlier, value]);
    command.addOption(option);
  }
}

/** The values that were typed before or after the subcommand's name, by the name of their flag. */
export function typedFlags(command: Command): RawOptions {
  const typed = command.options.map((option) => [option.name(), command.getOptionValue(option.attributeName())]);
  const own = Object.fromEntries(typed.filter(([, value]) => value !== undefined));
  return command.parent ? { ...typedFlags(command.parent), ...own } : own;
}

export function flagLabel(name: string): string {
  return `--${name}`;
}
