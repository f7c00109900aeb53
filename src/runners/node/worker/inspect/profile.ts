import type { HeapProfiler, Profiler } from "node:inspector";
import { NO_PROFILE, StackTree } from "../../../../causes/stack-tree.ts";
import type { Session } from "../session.ts";
import type { Steps } from "../steps.ts";
import { HeapMeter } from "../timing/meters.ts";
import { post } from "./inspector.ts";
import { type Position, type Script, scriptsOf } from "./scripts.ts";

/** A request of causes/passes.ts. */
export interface ProfileRequest {
  pass: string;
  n: number;
  seconds: number;
}

const INTERVAL_MICROSECONDS = 100;
/** About how many allocations a census looks at. Each takes a few microseconds. */
const CENSUS_SAMPLES = 10_000;

// A benchmark may replace this with a fake.
const { bigint: nanoseconds } = process.hrtime;

/** Where the open benchmark's time or memory goes, in the form of `answerSchema` in causes/costs.ts. */
export function* profile(request: ProfileRequest, session: Session): Steps<object> {
  if (request.pass === "time") return yield* sampleTime(request, session);
  if (request.pass === "census") return yield* sampleBytes(request, session);
  return NO_PROFILE;
}

function now(): number {
  return Number(nanoseconds()) / 1000;
}

function* sampleTime({ n, seconds }: ProfileRequest, session: Session): Steps<object> {
  // The start and the end of each timed stretch, on the profiler's clock.
  const edges: number[] = [];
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
  const { amounts, ...tree } = stacksOf(taken.nodes, measuredSamples(taken, edges), session.root);
  const ticks = amounts.map(([node, samples]) => [node, samples * INTERVAL_MICROSECONDS * 1000, samples]);
  return { iterations, seconds: spent, ...tree, ticks };
}

/** V8 says which function allocated, but neither on which line nor of what class. */
function* sampleBytes({ n }: ProfileRequest, session: Session): Steps<object> {
  const began = now();
  let stretches = 0;
  const meter = new HeapMeter();
  yield* session.sample(n, { observer: { start: () => void stretches++, stop: () => {} } });
  // Hooks make each call a stretch of its own, and each profile ends with a full collection.
  const iterations = stretches > 1 ? 1 : n;
  const samplingInterval = 1 + ((meter.stop().allocated / n) * iterations) / CENSUS_SAMPLES;
  const settings = { samplingInterval, includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true };
  const heads: HeapProfiler.SamplingHeapProfileNode[] = [];
  const observer = {
    start: () => void post("HeapProfiler.startSampling", settings),
    stop: () => void heads.push(post<HeapProfiler.StopSamplingReturnType>("HeapProfiler.stopSampling").profile.head),
  };
  yield* session.sample(iterations, { observer });

  const found = heads.slice(0, 1);
  const all: Profiler.ProfileNode[] = [];
  for (const { callFrame, children } of found) {
    all.push({ id: all.length, callFrame, children: children.map((child) => found.push(child) - 1) });
  }
  const { amounts, ...tree } = stacksOf(all, new Map(found.map(({ selfSize }, id) => [id, selfSize])), session.root);
  // What has no line of the project is mostly the inspector's own.
  const classes = amounts.filter(([node]) => node > 0).map(([node, bytes]) => [node, null, 0, bytes]);
  return { iterations, seconds: (now() - began) / 1e6, ...tree, classes };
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

interface Stacks extends Pick<StackTree, "files" | "nodes"> {
  amounts: [node: number, amount: number][];
}

/** Cuts V8's tree of functions down to a tree of the project's lines. @param counts Each function's own cost. */
function stacksOf(all: Profiler.ProfileNode[], counts: Map<number, number>, root: string): Stacks {
  const scripts = scriptsOf(all.map(({ callFrame }) => callFrame));
  const byId = new Map(all.map((node) => [node.id, node]));
  const amounts: Stacks["amounts"] = [];
  // A package of the workspace may lie outside the root, and is still the project's.
  const tree = new StackTree(root, (path) => !path.includes("/node_modules/"));
  const onTop = (below: number, place: Position | undefined): number =>
    place ? tree.child(below, place.path, place.line + 1) : below;

  const pending = all.slice(0, 1).map((node) => ({ node, below: 0 }));
  for (const { node, below } of pending) {
    const { callFrame, children = [], positionTicks = [] } = node;
    // Collections fall on whichever line happens to fill the heap.
    if (callFrame.functionName === "(garbage collector)") continue;
    const script = scripts.get(callFrame.scriptId);
    const at = (line: number): number => onTop(below, script && placeOf(script, callFrame, line));
    const lines = positionTicks.length > 0 ? positionTicks : [{ line: callFrame.lineNumber + 1, ticks: 1 }];
    const share = (counts.get(node.id) ?? 0) / lines.reduce((total, line) => total + line.ticks, 0);
    for (const { line, ticks } of share > 0 ? lines : []) amounts.push([at(line - 1), ticks * share]);
    for (const child of children.flatMap((id) => byId.get(id) ?? [])) {
      pending.push({ node: child, below: script ? at(callingLine(script, callFrame, child.callFrame)) : below });
    }
  }
  return { files: tree.files, nodes: tree.nodes, amounts };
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
