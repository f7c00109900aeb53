import { CannotCompare } from "../failure.ts";
import { type Finished, run, within } from "../system/processes.ts";
import type { Version } from "../trees/version.ts";
import type { BuildContext } from "./context.ts";

/** Runs a program in a side's project. @throws CannotCompare if it is still running at the time limit. */
export async function runStep(
  what: string,
  argv: [string, ...string[]],
  version: Version,
  { deadline }: Pick<BuildContext, "deadline">,
  { capture = false } = {},
): Promise<Finished> {
  const [program, ...args] = argv;
  const running = run(program, args, { cwd: version.root, env: version.env, capture });
  const finished = await within((deadline - performance.now()) / 1000, running);
  if (finished) return finished;
  throw new CannotCompare(`The ${version.side}'s ${what} had not ended at the time limit. Raise --time-limit.`);
}
