import { relative } from "node:path";
import { list } from "../run/compare.ts";
import type { RawOptions } from "../settings/given.ts";
import { parseOptions } from "../settings/options.ts";
import { oneLine } from "../text/plain.ts";
import { clean } from "../trees/clean.ts";
import { flagLabel } from "./flags.ts";
import { withFront } from "./session.ts";
import { complainOf, print } from "./streams.ts";

/** The widest that the column of names gets. A longer name shifts only its own line. */
const WIDEST_NAME = 60;

/** `duel list`: a line for each benchmark, with where it is defined. */
export async function listCommand(flags: RawOptions): Promise<number> {
  const options = parseOptions(flags, flagLabel);
  const benchmarks = await withFront((front) => list(options, front), complainOf);
  const commandsFrom = options.commands || !options.toml ? "--command" : relative(options.project, options.toml);
  const rows = benchmarks.map(({ name, file, line }) => ({
    name: oneLine(name),
    place: oneLine(line === null || file === null ? (file ?? commandsFrom) : `${file}:${line}`),
  }));
  const width = rows.reduce((widest, { name }) => Math.max(widest, Math.min(name.length, WIDEST_NAME)), 0);
  await print(rows.map(({ name, place }) => `${name.padEnd(width)}  ${place}`).join("\n"));
  return 0;
}

/** `duel clean`. */
export async function cleanCommand(flags: RawOptions): Promise<number> {
  const cleared = await clean(parseOptions(flags, flagLabel).project);
  await print(cleared.map((folder) => `Removed ${oneLine(folder)}`).join("\n") || "There is nothing to remove.");
  return 0;
}
