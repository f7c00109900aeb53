import { availableParallelism } from "node:os";
import { bothSides, bySide, type Side, type Sides } from "../../sides.ts";
import { isCFamily, isNativeSource } from "../../trees/native.ts";
import type { Version } from "../../trees/version.ts";
import { buildCommand, installsOutside, mayCollide } from "../build.ts";
import type { BuildContext } from "../context.ts";
import { LayoutBuild } from "./layout-build.ts";
import { machineCodeIn } from "./machine-code.ts";
import { relocate } from "./relocation.ts";

/** Both sides in trees that Duel owns, with whatever else the caller keeps about them. */
interface Built {
  versions: Sides<Version>;
}

type TreesSource<Trees> = () => Promise<Trees | undefined>;

/** A command such as this builds its own program, with the usual layout, whatever was built before it. */
const BUILDS_AND_RUNS = /\b(go|cargo|zig)\s+(\+\S+\s+)?(run|test|bench)\b/;
const COMPILES = /(^|[;&|(])\s*(g?make|ninja|g?cc|[cg]\+\+|clang(\+\+)?|(go|cargo) build)(\s|$)/;

const cannotVary = async (): Promise<undefined> => undefined;

/**
 * Returns a function that builds both sides again, each with a new random layout of its machine code. There is none
 * unless the changed paths hold native code that the run builds.
 */
export function layoutBuilder<Trees extends Built>(
  changed: string[],
  versions: Sides<Version>,
  cleanTrees: TreesSource<Trees>,
  context: BuildContext,
): TreesSource<Trees> | undefined {
  const { settings } = context;
  if (!changed.some(isNativeSource)) return undefined;
  const runs = (kind: RegExp): boolean => settings.commands.some(({ command }) => kind.test(command));
  if (runs(BUILDS_AND_RUNS) || installsOutside(settings)) return cannotVary;
  const commands = bySide((side) => buildCommand(settings, versions[side]));
  const { baseline, candidate } = bySide((side) => machineCodeIn(versions[side].tree));
  const differing = [...baseline.keys(), ...candidate.keys()].filter(
    (path) => baseline.get(path) !== candidate.get(path),
  );
  if (!commands.baseline && !commands.candidate) {
    // Without a build, a prepare block or a command may still compile.
    const isOnBothSides = (path: string): boolean => baseline.has(path) && candidate.has(path);
    return differing.some(isOnBothSides) || runs(COMPILES) ? cannotVary : undefined;
  }
  // A file that the build does not compile, or a comment in one that it does, moves no code.
  if (differing.length === 0) return undefined;

  const series = layouts(commands, changed.some(isCFamily), cleanTrees, context);
  return async () => (await series.next()).value;
}

/** Yields the trees after each new layout. If one cannot be made, it restores the ordinary builds and ends. */
async function* layouts<Trees extends Built>(
  commands: Sides<string | undefined>,
  padsCgo: boolean,
  cleanTrees: TreesSource<Trees>,
  { settings, front, state, candidate, deadline }: BuildContext,
): AsyncGenerator<Trees, undefined> {
  const trees = performance.now() < deadline ? await cleanTrees() : undefined;
  if (!trees) return;
  relocate(trees.versions.candidate.tree, candidate.tree, state);
  const builds = await bothSides(async (side) => {
    const command = commands[side];
    return command ? new LayoutBuild(command, trees.versions[side], padsCgo).open() : undefined;
  });
  const inTurn = mayCollide(settings);
  const jobs = Math.floor(availableParallelism() / (inTurn ? 1 : 2));
  const build = async (side: Side): Promise<boolean> => (await builds[side]?.next(jobs, deadline)) ?? true;

  for (let count = 1; performance.now() < deadline; count++) {
    front.progress({ type: "step", text: `Building both versions with code layout ${count}` });
    const moved = inTurn
      ? (await build("candidate")) && (await build("baseline"))
      : Object.values(await bothSides(build)).every(Boolean);
    if (!moved) break;
    yield trees;
  }
  await bothSides(async (side) => builds[side]?.restore());
}
