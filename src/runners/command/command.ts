import { CannotCompare } from "../../failure.ts";
import { bySide, type Sides } from "../../sides.ts";
import type { Environment } from "../../system/processes.ts";
import { RUN_MARK } from "../../system/reaper.ts";
import { commandEnvironment } from "../../trees/environment.ts";
import type { Version } from "../../trees/version.ts";
import type { DefinitionOf } from "../definition.ts";
import type { Command } from "./launcher.ts";

const POINTER_BYTES = 8;

/**
 * What each side runs for a benchmark. Arguments and environment lie at the top of a process's stack, and their size
 * moves its timing by a constant amount, so a variable pads both sides to one size.
 * @param padding Bytes added on both sides.
 */
export function commandsFor(
  benchmark: DefinitionOf<"process">,
  versions: Sides<Version>,
  padding: number,
): Sides<Command> {
  const commands = bySide((side) => ({
    argv: benchmark.argv ?? commandFor(benchmark.code ?? "", versions[side]),
    cwd: versions[side].root,
    env: environmentOf(benchmark, versions[side]),
  }));
  const size = Math.max(sizeOf(commands.baseline), sizeOf(commands.candidate)) + padding;
  return bySide((side) => {
    const command = commands[side];
    return { ...command, env: { ...command.env, DUEL_PADDING: "x".repeat(size - sizeOf(command)) } };
  });
}

function commandFor(code: string, { runtimes, side }: Version): string[] {
  const argv = runtimes.map((runtime) => runtime.commandFor?.(code)).find(Boolean);
  if (!argv) throw new CannotCompare(`A benchmark with code: needs a Ruby, and the ${side} has none.`, side);
  return argv;
}

function environmentOf(benchmark: DefinitionOf<"process">, version: Version): Environment {
  const env = {
    ...commandEnvironment(version),
    ...benchmark.env,
    DUEL_PADDING: "",
    [RUN_MARK]: "1",
  };
  const set = Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== null);
  return Object.fromEntries(set.sort(([a], [b]) => (a < b ? -1 : 1)));
}

function sizeOf({ argv, env }: Command): number {
  const strings = [...argv, ...Object.entries(env).map(([name, value]) => `${name}=${value}`)];
  return strings.reduce((size, text) => size + Buffer.byteLength(text) + 1 + POINTER_BYTES, 0);
}
