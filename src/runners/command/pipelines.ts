import { constants } from "node:os";
import { basename } from "node:path";
import { bySide, type Side, type Sides } from "../../sides.ts";
import { isWithin } from "../../system/files.ts";
import { isCode } from "./code-files.ts";
import { type Trace, type Traced, withDescendants } from "./trace.ts";

/** Programs whose nonzero exit status is an answer and not a failure. */
const ASKS = /^(\w?grep|rg|cmp|diff|test|\[|expr|which|git)$/;

/** A shell reports a child that a signal killed as this much more than the signal's number. */
const SIGNALLED = 128;

/** One process of a pipeline. */
export interface Stage {
  /** Its arguments, which are the same on both sides. A subshell goes by the first program that it starts. */
  command: string;
  program: string;
  /** As in `Traced`, but 0 if it ended only because a later stage had stopped reading. */
  ending: number;
  /** Whether the script gets its status or its pipeline's output, and so may be prepared for it to fail. */
  mayBeHandled: boolean;
  isCaptured: boolean;
  runsProject: boolean;
}

/**
 * A stage that fails on one side only, though the command succeeds. The candidate's is given first.
 * @param roots Each side's folder.
 */
export function findFailedStage(traces: Sides<Trace>, roots: Sides<string>): { side: Side; stage: Stage } | undefined {
  const stages = bySide((side) => stagesOf(traces[side], roots, side));
  const onCandidate = failingAlone(stages.candidate, stages.baseline).find(({ stage, twin }) => {
    if (twin && !stage.mayBeHandled) return true;
    return isProjects(stage, twin) && (twin !== undefined || !stage.isCaptured);
  });
  if (onCandidate) return { side: "candidate", stage: onCandidate.stage };
  // The baseline's failure skips the benchmark, which is only right if it did none of the work.
  const onBaseline = failingAlone(stages.baseline, stages.candidate).find(
    ({ stage, twin }) => twin && !stage.isCaptured && isProjects(stage, twin),
  );
  return onBaseline && { side: "baseline", stage: onBaseline.stage };
}

function isProjects(stage: Stage, twin: Stage | undefined): boolean {
  return !ASKS.test(stage.program) && (stage.runsProject || twin?.runsProject === true);
}

/** The stages that fail where the other side's do not, each with the same command on the other side if it has one. */
function failingAlone(stages: Stage[], others: Stage[]): { stage: Stage; twin?: Stage }[] {
  const twins = new Map(others.map((other) => [other.command, other]));
  const failed = others.filter(({ ending }) => ending !== 0);
  return stages.flatMap((stage) => {
    if (stage.ending === 0) return [];
    const twin = twins.get(stage.command);
    // Arguments may differ from run to run, as the name of a temporary file does.
    const failsToo = failed.some(
      (other) =>
        (twin ? other.command === stage.command : other.program === stage.program) &&
        (stage.ending > 0 || other.ending < 0),
    );
    return failsToo ? [] : [{ stage, twin }];
  });
}

/** Stages are processes of which one's output is another's input. Each command in a subshell that writes is one too. */
function stagesOf(trace: Trace, roots: Sides<string>, side: Side): Stage[] {
  const [writers, readers] = [new Set<Traced>(), new Set<Traced>()];
  const byInput = new Map(trace.map((process) => [process.input, process]));
  for (const process of trace) {
    const reader = isPipe(process.output) ? byInput.get(process.output) : undefined;
    if (!reader || reader === process) continue;
    writers.add(process);
    readers.add(reader);
  }
  const within = ({ commands, children }: Traced): Traced[] =>
    commands.length > 0 ? [] : children.flatMap((child) => [child, ...within(child)]);
  // As in `$(...)`, some process above it sends its output to a pipe that is no pipeline's.
  const isCaptured = (process: Traced | undefined): boolean =>
    process?.parent !== undefined && ((isPipe(process.output) && !writers.has(process)) || isCaptured(process.parent));
  return [...new Set([...writers, ...readers, ...[...writers].flatMap(within)])].map((process) => {
    const family = withDescendants(process);
    const words = family.find(({ commands }) => commands.length > 0)?.commands[0] ?? ["(a subshell)"];
    return {
      command: words.join(" ").replaceAll(roots.baseline, ".").replaceAll(roots.candidate, "."),
      program: basename(words[0] ?? ""),
      ending: lostReader(process) ? 0 : (process.ending ?? 0),
      mayBeHandled: !writers.has(process) || isCaptured(process),
      isCaptured: isCaptured(process),
      runsProject: family.some(({ uses }) => uses.some(({ path }) => isWithin(roots[side], path) && isCode(path))),
    };
  });
}

function isPipe(stream: string | undefined): boolean {
  return stream?.startsWith("pipe:") ?? false;
}

/** Whether it, or a child that shares its output, found that nobody was reading any more. */
function lostReader({ brokePipe, ending, children }: Traced): boolean {
  if (brokePipe || ending === SIGNALLED + constants.signals.SIGPIPE) return true;
  return children.some((child) => !isPipe(child.output) && lostReader(child));
}
