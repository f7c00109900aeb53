import { CannotCompare } from "../failure.ts";
import { type Finished, run, within } from "../system/processes.ts";
import type { BuildContext, Site } from "./context.ts";

/** Runs a program in a side's project. @throws CannotCompare if it is still running at the time limit. */
export async function runStep(
  what: string,
  argv: [string, ...string[]],
  site: Site,
  { deadline }: BuildContext,
): Promise<Finished> {
  const [program, ...args] = argv;
  const running = run(program, args, { cwd: site.root, env: site.env });
  const finished = await within((deadline - performance.now()) / 1000, running);
  if (finished) return finished;
  throw new CannotCompare(`The ${site.side}'s ${what} had not ended at the time limit. Raise --time-limit.`);
}
