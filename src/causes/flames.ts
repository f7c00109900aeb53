import { join } from "node:path";
import { methodsAt } from "../result/reach.ts";
import type { AllocationUnit, FlameFrame, FlameGraph } from "../result/result.ts";
import { bySide, SIDES, type Side, type Sides } from "../sides.ts";
import { sum } from "../stats/spread.ts";
import { textOf } from "../system/files.ts";
import { Account, entry } from "./account.ts";
import type { ScopedLine, SourceChange } from "./change.ts";
import { type Cost, type Frame, foldStacks, type Quantity } from "./costs.ts";
import { namedMethods } from "./methods.ts";
import { timeGrowth } from "./time.ts";

/** A call stack of the candidate's lines, with all that it and the stacks above it cost on both sides. */
interface Stack {
  /** Its innermost line. The empty stack has none. */
  place?: ScopedLine;
  caller?: Stack;
  callees: Map<ScopedLine, Stack>;
  account: Account;
}

type Amounts = Sides<number> & { error: number };

/** What both graphs of a benchmark are drawn from. */
export interface Drawing {
  change: SourceChange;
  /** The candidate's folder. */
  root: string;
  mostFrames: number;
}

/** A frame with less of the whole than this is too narrow to see. */
const LEAST_SHARE = 0.003;
/** A graph shows nothing if the project's lines hold less of the whole than this, as in a census of a Rails request. */
const LEAST_DRAWN = 0.05;
/** When there are too many frames, one that grew is kept before one that is this many times wider. */
const WEIGHT_OF_GROWTH = 10;
/** A longer line is generated. It is left out and not cut short, because half a secret would not be blanked. */
const LONGEST_CODE = 1000;

/** @param measured The nanoseconds of an iteration, to which the profiles' shares are scaled. */
export function timeGraph(costs: Sides<Cost[]>, measured: Sides<number>, drawing: Drawing): FlameGraph | undefined {
  const whole = stacksOf(costs, ["time", "squares"], drawing.change);
  if (SIDES.some((side) => whole.account.total("time")[side] === 0)) return undefined;
  return graphOf(whole, "ns", drawing, ({ account }) => ({
    ...bySide((side) => account.total("time")[side] * measured[side]),
    error: timeGrowth([account], whole.account, measured).error,
  }));
}

export function allocationGraph(
  costs: Sides<Cost[]>,
  drawing: Drawing,
  unit: AllocationUnit = "objects",
): FlameGraph | undefined {
  const whole = stacksOf(costs, [unit], drawing.change);
  return graphOf(whole, unit, drawing, ({ account }) => ({ ...account.total(unit), error: 0 }));
}

/** Merges both sides' stacks into one tree. A line of the baseline counts as the line that it became. */
function stacksOf(costs: Sides<Cost[]>, quantities: Quantity[], change: SourceChange): Stack {
  const whole: Stack = { callees: new Map(), account: new Account() };
  for (const side of SIDES) {
    const stackOf = stackFinder(whole, side, change);
    for (const cost of costs[side].filter(({ quantity, amount }) => amount > 0 && quantities.includes(quantity))) {
      for (let stack: Stack | undefined = stackOf(cost.frame); stack; stack = stack.caller) {
        stack.account.add(side, cost);
      }
    }
  }
  return whole;
}

function stackFinder(whole: Stack, side: Side, change: SourceChange): (top?: Frame) => Stack {
  return foldStacks(whole, (below, { file, line }) => {
    const found = change.locate(side, file, line);
    // Ruby takes a sample as a method returns, so the time of an `end` is that of the whole method.
    const place = found?.text === "end" ? found.scope.places[0] : found;
    return place ? calling(below, place) : below;
  });
}

/**
 * The stack `below` with one more line. A recursive call is folded into the earlier call of its line, unless that would
 * take its cost away from a changed line between the two.
 */
function calling(below: Stack, place: ScopedLine): Stack {
  for (let earlier: Stack | undefined = below; earlier; earlier = earlier.caller) {
    if (earlier.place === place) return earlier;
    if (earlier.place?.change) break;
  }
  return entry(below.callees, place, () => ({ place, caller: below, callees: new Map(), account: new Account() }));
}

function graphOf(
  whole: Stack,
  unit: FlameGraph["unit"],
  drawing: Drawing,
  amountsOf: (stack: Stack) => Amounts,
): FlameGraph | undefined {
  const total = amountsOf(whole);
  const kept = chosen(whole, amountsOf, drawing.mostFrames);
  const methodAt = methodFinder(drawing.root);
  const framesAbove = (below: Stack, depth: number): FlameFrame[] =>
    [...below.callees].flatMap(([{ scope, number: line, text, change }, stack]) => {
      if (!kept.has(stack)) return [];
      const code = text.length > LONGEST_CODE ? "" : text;
      const named = { depth, path: scope.file, line, method: methodAt(scope.file, line), code };
      return [{ ...named, changed: change !== null, ...brief(amountsOf(stack)) }, ...framesAbove(stack, depth + 1)];
    });
  const frames = framesAbove(whole, 0);
  const drawn = sum(frames.filter(({ depth }) => depth === 0).map(({ candidate }) => candidate));
  return drawn > LEAST_DRAWN * total.candidate
    ? { unit, baseline: total.baseline, candidate: total.candidate, frames }
    : undefined;
}

/** About `most` of the widest stacks and of those that grew most, with their callers. */
function chosen(whole: Stack, amountsOf: (stack: Stack) => Amounts, most: number): Set<Stack> {
  const all = [whole];
  for (const stack of all) all.push(...stack.callees.values());
  const least = LEAST_SHARE * amountsOf(whole).candidate;
  const ranked = all
    .map((stack) => {
      const { baseline, candidate, error } = amountsOf(stack);
      return { stack, weight: candidate + WEIGHT_OF_GROWTH * Math.max(0, candidate - baseline - 2 * error) };
    })
    .filter(({ weight }) => weight > least)
    .sort((one, other) => other.weight - one.weight);
  const kept = new Set<Stack>();
  for (const { stack } of ranked) {
    if (kept.size > most) break;
    for (let each: Stack | undefined = stack; each && !kept.has(each); each = each.caller) kept.add(each);
  }
  return kept;
}

function brief({ baseline, candidate, error }: Amounts): Amounts {
  const short = (value: number): number => Number(value.toPrecision(7));
  return { baseline: short(baseline), candidate: short(candidate), error: short(error) };
}

/** Returns a function that names the method around a line. It gives null outside methods, as in a template. */
function methodFinder(root: string): (file: string, line: number) => string | null {
  const known = new Map<string, ReturnType<typeof namedMethods>>();
  return (file, line) => {
    const methods = entry(known, file, () => namedMethods(file, textOf(join(root, file)) ?? ""));
    return methodsAt([line], methods)[0]?.name ?? null;
  };
}
