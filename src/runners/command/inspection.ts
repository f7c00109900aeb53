import type { Reply } from "../../engine/runner.ts";
import { bySide, type Side, type Sides } from "../../sides.ts";
import type { Comparison } from "../comparison.ts";
import { stageFailure } from "./failure.ts";
import type { Command, Usage } from "./launcher.ts";
import { findFailedStage } from "./pipelines.ts";
import { requireOwnCode, type TraceSide } from "./shared-code.ts";
import { type Trace, trace, untraced } from "./trace.ts";

/** What an unmeasured run of each side showed. */
export interface Inspection {
  failures: Partial<Sides<Reply>>;
  notes: string[];
}

/**
 * Traces a benchmark's command on each side, to see what its status and its time would hide.
 * @param run Runs a command once, and keeps its output. Undefined if it fails.
 * @throws CannotCompare if both sides run one copy of the code.
 */
export async function inspect(
  name: string,
  commands: Sides<Command>,
  comparison: Comparison,
  run: (command: Command) => Promise<Usage | undefined>,
): Promise<Inspection> {
  if (comparison.baselineMissing) return { failures: {}, notes: [] };
  const outputs: Sides<Buffer> = bySide(() => Buffer.alloc(0));
  const traceSide: TraceSide = (side, extra) =>
    trace(comparison, async (wrapper) => {
      const { argv, cwd, env } = commands[side];
      const usage = await run({ argv: [...wrapper, ...argv], cwd, env: { ...env, ...extra } });
      if (usage && !extra) outputs[side] = usage.output;
      return usage !== undefined;
    });
  const traceBoth = async (): Promise<Sides<Trace> | undefined> => {
    // The candidate goes first, so that Python's bytecode is there if the baseline's side imports its modules.
    const candidate = await traceSide("candidate");
    const baseline = candidate && (await traceSide("baseline"));
    return baseline && candidate && { baseline, candidate };
  };
  const traces = await traceBoth();
  if (!traces) {
    return { failures: {}, notes: [untraced("command", "its pipelines, or whether each side runs its own code")] };
  }
  await requireOwnCode(`The benchmark ${JSON.stringify(name)}`, comparison, async (side: Side, env) =>
    env ? traceSide(side, env) : traces[side],
  );
  const roots = bySide((side) => commands[side].cwd);
  // A failure stands only if it comes again. The first run may have found no cache, or lost a race.
  const first = findFailedStage(traces, roots);
  const again = first && (await traceBoth());
  const failed = again && findFailedStage(again, roots);
  if (!failed || failed.side !== first?.side) return { failures: {}, notes: [] };
  return { failures: { [failed.side]: stageFailure(failed.stage, outputs[failed.side]) }, notes: [] };
}
