import type { Cause, FlameFrame, FlameGraph } from "../../result/result.ts";
import { sum } from "../../stats/spread.ts";
import { groupBy } from "../groups.ts";
import { placeText } from "../links.ts";

// Works out how much of a benchmark's change each frame of a flame graph explains, and which line to point out.

export interface Box {
  frame: FlameFrame;
  /** What explains most comes first, so that the way to the cause runs straight down the left. */
  callees: Box[];
  /** Zero if it may be noise. */
  growth: number;
  /** The part of `growth` that its callers show too. The rest only moved, as when a method is rewritten. */
  net: number;
  /** `net` as a share of the benchmark's change. */
  share: number;
}

/** Browsers stop nesting elements at some depth, and a taller graph would not be read. */
const DEEPEST = 100;
/** A sampled growth is clear only if it is this many standard errors. */
const ERRORS = 2.5;
/** The whole is taken to have changed by at least this share, so that a trifle does not explain all of it. */
const LEAST_CHANGE = 0.02;
/** Shares of the growth. */
const EXPLAINS = { some: 0.15, most: 0.5 };

interface Node {
  frame: FlameFrame;
  callees: Node[];
}

export function boxesOf({ baseline, candidate, frames }: FlameGraph): Box[] {
  const scale = Math.max(Math.abs(candidate - baseline), LEAST_CHANGE * candidate);
  /** @param room The most that the row's boxes can have grown together, going by their callers. */
  const weigh = (row: Node[], room: number): Box[] => {
    const gained = sum(row.map(({ frame }) => Math.max(0, clearGrowth(frame))));
    const kept = gained > room ? room / gained : 1;
    const boxes = row.map(({ frame, callees }): Box => {
      const growth = clearGrowth(frame);
      const net = growth > 0 ? growth * kept : growth;
      // A small growth may be lost in a caller's noise, and still be clear in its callee.
      const most = growth > 0 ? net : Math.max(0, frame.candidate - frame.baseline + ERRORS * frame.error);
      return { frame, growth, net, share: net / scale, callees: weigh(callees, Math.min(most, room)) };
    });
    return boxes.sort(
      (one, other) => Math.max(0, other.net) - Math.max(0, one.net) || other.frame.candidate - one.frame.candidate,
    );
  };
  return weigh(treeOf(frames), Math.max(0, candidate - baseline));
}

function clearGrowth({ baseline, candidate, error }: FlameFrame): number {
  return Math.abs(candidate - baseline) > ERRORS * error ? candidate - baseline : 0;
}

function treeOf(frames: FlameFrame[]): Node[] {
  const rows: Node[][] = [[]];
  for (const frame of frames.filter(({ depth }) => depth < DEEPEST)) {
    const node: Node = { frame, callees: [] };
    rows[frame.depth]?.push(node);
    rows[frame.depth + 1] = node.callees;
  }
  return rows[0] ?? [];
}

export function placeOf({ path, line }: FlameFrame): string {
  return placeText({ file: path, line });
}

/**
 * The boxes of one line, the most grown first. The line is a likely cause, or else the innermost changed line that grew.
 * But if most of the growth lies apart from that, it is the innermost line that holds most of it.
 */
export function boxesToPointOut(boxes: Box[], causes: Cause[]): Box[] {
  const shareOf = (line: Box[]): number => sum(line.map(({ share }) => share));
  const grown = outermost(boxes, []).filter(({ share }) => share > 0);
  const lines = groupBy(
    grown.sort((one, other) => other.share - one.share),
    ({ frame }) => placeOf(frame),
  )
    .filter((line) => shareOf(line) >= EXPLAINS.some)
    .sort((one, other) => shareOf(other) - shareOf(one));
  const holdingMost = lines
    .filter((line) => shareOf(line) >= EXPLAINS.most)
    .sort(([one], [other]) => other.frame.depth - one.frame.depth);
  const [innermost] = holdingMost;
  const suspects = [
    ...causes.flatMap((cause) => lines.filter(([{ frame }]) => placeOf(frame) === placeText(cause))),
    ...[...holdingMost, ...lines].filter(([{ frame }]) => frame.changed),
  ];
  const within = new Set(outermost(innermost ?? boxes, []));
  // If all stacks start at one line, that is the benchmark's own, and pointing at it tells nothing.
  const fallback = boxes.length === 1 && innermost?.[0] === boxes[0] ? undefined : innermost;
  return suspects.find((line) => holdingMost.includes(line) || within.has(line[0])) ?? fallback ?? [];
}

/** Leaves out recursive calls, whose cost is already in that of the outer one. */
function outermost(row: Box[], around: string[]): Box[] {
  return row.flatMap((box) => [
    ...(around.includes(placeOf(box.frame)) ? [] : [box]),
    ...outermost(box.callees, [...around, placeOf(box.frame)]),
  ]);
}
