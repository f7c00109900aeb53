import * as z from "zod";
import { sum } from "../stats/spread.ts";
import { sentSchema } from "./statements.ts";

/** The top of a call stack that holds only the project's lines. */
export interface Frame {
  file: string;
  line: number;
  caller: Frame | undefined;
}

/** Returns a function that reduces a stack from its outermost line inwards. It works each stack out only once. */
export function foldStacks<T>(empty: T, step: (below: T, frame: Frame) => T): (top?: Frame) => T {
  const known = new Map<Frame, T>();
  return (top) => {
    const unknown: Frame[] = [];
    let frame = top;
    for (; frame && !known.has(frame); frame = frame.caller) unknown.push(frame);
    let value = frame ? (known.get(frame) as T) : empty;
    for (const each of unknown.reverse()) {
      value = step(value, each);
      known.set(each, value);
    }
    return value;
  };
}

/**
 * The kinds of cost. `time` is a share of the side's whole time. `squares` is the sum of the squared shares of its
 * samples, from which its error is estimated. The others are counts for one iteration. `calls` are named by method, and
 * `instances` and `bytes` by class.
 */
export type Quantity = "time" | "squares" | "steps" | "objects" | "calls" | "instances" | "bytes";

export interface Cost {
  /** Undefined where no line of the project is known to be on the stack. */
  frame: Frame | undefined;
  quantity: Quantity;
  name?: string;
  amount: number;
}

const n = z.number();

/**
 * The answer of `Duel::Profile.take`. Each row of a profile starts with the number of a node in the tree of call
 * stacks.
 */
export const answerSchema = z.object({
  iterations: n,
  seconds: n,
  files: z.array(z.string()),
  nodes: z.array(z.tuple([n, n, n])),
  ticks: z.array(z.tuple([n, n, n])).default([]),
  work: z.array(z.tuple([n, n, n])).default([]),
  calls: z.array(z.tuple([z.string(), z.array(z.tuple([n, n]))])).default([]),
  classes: z.array(z.tuple([n, z.string().nullable(), n, n])).default([]),
  sent: sentSchema.default([]),
  cut: z.boolean().default(false),
});

export type ProfileAnswer = z.output<typeof answerSchema>;

/** With fewer samples than this, the error of a share cannot be estimated. */
const FEWEST_SIGNALS = 40;

/** Combines one side's time profiles. The result is empty if they have too few samples. */
export function timeCosts(answers: ProfileAnswer[]): Cost[] {
  const ticks = answers.flatMap((answer) => {
    const frames = framesOf(answer);
    return answer.ticks.map(([node, time, signals]) => ({ frame: frames[node], time, signals }));
  });
  const total = sum(ticks.map((tick) => tick.time));
  if (total <= 0 || sum(ticks.map((tick) => tick.signals)) < FEWEST_SIGNALS) return [];
  return ticks.flatMap(({ frame, time, signals }): Cost[] => [
    { frame, quantity: "time", amount: time / total },
    { frame, quantity: "squares", amount: (time / total) ** 2 / signals },
  ]);
}

export function traceCosts(answer: ProfileAnswer): Cost[] {
  const cost = perIteration(answer);
  return [
    ...answer.work.flatMap(([node, steps, objects]) => [cost(node, "steps", steps), cost(node, "objects", objects)]),
    ...answer.calls.flatMap(([name, rows]) => rows.map(([node, calls]) => cost(node, "calls", calls, name))),
  ];
}

/**
 * The costs in a census of the heap. A census has no call stacks, so its `objects` are used only if there is no trace.
 */
export function censusCosts(answer: ProfileAnswer, traced: boolean): Cost[] {
  const cost = perIteration(answer);
  return answer.classes.flatMap(([node, name, count, bytes]) => [
    cost(node, "instances", count, name ?? undefined),
    cost(node, "bytes", bytes, name ?? undefined),
    ...(traced ? [] : [cost(node, "objects", count)]),
  ]);
}

function perIteration(answer: ProfileAnswer): (node: number, quantity: Quantity, total: number, name?: string) => Cost {
  const frames = framesOf(answer);
  return (node, quantity, total, name) => ({ frame: frames[node], quantity, name, amount: total / answer.iterations });
}

/** The frame of each node, by its number. Node 0 is the empty stack. */
function framesOf(answer: ProfileAnswer): (Frame | undefined)[] {
  const frames: (Frame | undefined)[] = [undefined];
  for (const [parent, file, line] of answer.nodes) {
    frames.push({ file: answer.files[file] ?? "", line, caller: frames[parent] });
  }
  return frames;
}
