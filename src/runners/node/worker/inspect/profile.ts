import type { Profiler } from "node:inspector";
import { relative } from "node:path";
import type { Session } from "../session.ts";
import type { Steps } from "../steps.ts";
import { post } from "./inspector.ts";
import { type Position, type Script, scriptsOf } from "./scripts.ts";

/** A request of causes/passes.ts. */
export interface ProfileRequest {
  pass: string;
  n: number;
  seconds: number;
}

const INTERVAL_MICROSECONDS = 100;

// A benchmark may replace this with a fake.
const { bigint: nanoseconds } = process.hrtime;

/** Where the open benchmark's time goes, in the form of `answerSchema` in causes/costs.ts. Counts are not profiled. */
export function* profile({ pass, n, seconds }: ProfileRequest, session: Session): Steps<object> {
  if (pass !== "time") return { iterations: 1, seconds: 0, files: [], nodes: [], cut: true };
  // The start and the end of each timed stretch, on the profiler's clock.
  const edges: number[] = [];
  const now = (): number => Number(nanoseconds()) / 1000;
  const edge = (): void => void edges.push(now());
  post("Profiler.enable");
  post("Profiler.setSamplingInterval", { interval: INTERVAL_MICROSECONDS });
  post("Profiler.start");
  const began = now();
  let iterations = 0;
  do {
    yield* session.sample(n, { observer: { start: edge, stop: edge } });
    iterations += n;
  } while (now() - began < seconds * 1e6);
  const spent = (now() - began) / 1e6;
  const { profile: taken } = post<Profiler.StopReturnType>("Profiler.stop");
  return { iterations, seconds: spent, ...stacksOf(taken.nodes, measuredSamples(taken, edges), session.root) };
}

/** By node, how many samples fell inside a timed stretch. */
function measuredSamples({ samples = [], timeDeltas = [], startTime }: Profiler.Profile, edges: number[]) {
  const counts = new Map<number, number>();
  let [time, passed] = [startTime, 0];
  for (const [index, node] of samples.entries()) {
    time += timeDeltas[index] ?? 0;
    while ((edges[passed] ?? Number.POSITIVE_INFINITY) <= time) passed++;
    if (passed % 2 === 1) counts.set(node, (counts.get(node) ?? 0) + 1);
  }
  return counts;
}

/** Cuts V8's tree of functions down to a tree of the project's lines. */
function stacksOf(all: Profiler.ProfileNode[], counts: Map<number, number>, root: string): object {
  const scripts = scriptsOf(all.map(({ callFrame }) => callFrame));
  const byId = new Map(all.map((node) => [node.id, node]));
  const files: string[] = [];
  const nodes: [parent: number, file: number, line: number][] = [];
  const ticks: [node: number, nanoseconds: number, samples: number][] = [];
  const onTop = (below: number, place: Position | undefined): number => {
    if (!place || place.path.includes("/node_modules/")) return below;
    const file = relative(root, place.path);
    if (!files.includes(file)) files.push(file);
    return nodes.push([below, files.indexOf(file), place.line + 1]);
  };

  const pending = all.slice(0, 1).map((node) => ({ node, below: 0 }));
  for (const { node, below } of pending) {
    const { callFrame, children = [], positionTicks = [] } = node;
    // Collections fall on whichever line happens to fill the heap.
    if (callFrame.functionName === "(garbage collector)") continue;
    const script = scripts.get(callFrame.scriptId);
    const at = (line: number): number => onTop(below, script && placeOf(script, callFrame, line));
    const lines = positionTicks.length > 0 ? positionTicks : [{ line: callFrame.lineNumber + 1, ticks: 1 }];
    const share = (counts.get(node.id) ?? 0) / lines.reduce((total, line) => total + line.ticks, 0);
    for (const { line, ticks: seen } of share > 0 ? lines : []) {
      ticks.push([at(line - 1), seen * share * INTERVAL_MICROSECONDS * 1000, seen * share]);
    }
    for (const child of children.flatMap((id) => byId.get(id) ?? [])) {
      pending.push({ node: child, below: script ? at(callingLine(script, callFrame, child.callFrame)) : below });
    }
  }
  return { files, nodes, ticks };
}

type Frame = Profiler.ProfileNode["callFrame"];

/** V8 gives no column but that of a function's start. That is all there is to go by in a minified file. */
function placeOf(script: Script, { lineNumber, columnNumber }: Frame, line: number): Position | undefined {
  const column = line === lineNumber ? columnNumber : Math.max(0, script.rows[line]?.search(/\S/) ?? 0);
  return script.origins(line, column).at(-1);
}

/**
 * V8 does not say from which line a call was made. It is taken to be the one that holds a callback, or the only one that
 * names the function, and otherwise the caller's first.
 */
function callingLine({ rows }: Script, caller: Frame, callee: Frame): number {
  const first = caller.lineNumber;
  const depthOf = (row = ""): number => row.search(/\S/);
  const isOutside = (row: string): boolean =>
    depthOf(row) >= 0 && depthOf(row) <= depthOf(rows[first]) && !/^\s*[){]/.test(row);
  let end = first + 1;
  while (end < rows.length && !isOutside(rows[end] ?? "")) end++;
  if (callee.scriptId === caller.scriptId && callee.lineNumber > first && callee.lineNumber < end)
    return callee.lineNumber;
  const name = /[\w$]+$/.exec(callee.functionName)?.[0];
  const naming = rows
    .slice(first + 1, end)
    .flatMap((row, index) => (name && row.split(/[^\w$]+/).includes(name) ? index : []));
  return naming.length === 1 ? first + 1 + (naming[0] ?? 0) : first;
}
