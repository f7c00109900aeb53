import type { Side } from "../sides.ts";
import type { Scope, ScopedLine, SourceChange } from "./change.ts";
import { type Frame, foldStacks } from "./costs.ts";

/** Edited methods that their call counts clear of some blame. */
export interface CallCounts {
  /** These only grew because they are called more often, so their costs go to a changed caller. */
  calledMore: Set<Scope>;
  /** These make no more calls than before, so they are blamed only for calls on their changed lines. */
  callingNoMore: Set<Scope>;
}

/** The method and the line that are blamed for the cost of a call stack. */
export interface Blame {
  scope: Scope;
  line: ScopedLine;
  /** The stack's innermost line. */
  origin: ScopedLine;
  /** The blame for the part of the stack that called `scope`. */
  outer?: Blame;
}

/** Returns a function that finds the blame for one side's stacks. */
export function blamer(side: Side, change: SourceChange, calls: CallCounts): (top?: Frame) => Blame | undefined {
  return foldStacks<Blame | undefined>(undefined, (blame, { file, line }) => {
    const place = change.locate(side, file, line);
    return place ? deepen(blame, place, calls) : blame;
  });
}

/** Works out the blame for a stack whose innermost line is `place`, from the blame for the rest of the stack. */
function deepen(rest: Blame | undefined, place: ScopedLine, calls: CallCounts): Blame {
  const itself = { scope: place.scope, line: place, origin: place };
  if (!rest || rest.scope.state === "same") return itself;
  if (place.scope === rest.scope)
    return { ...rest, line: place.change || !rest.line.change ? place : rest.line, origin: place };
  if (!rest.line.change && calls.callingNoMore.has(rest.scope)) return deepen(rest.outer, place, calls);
  // A new method has no past to compare with: its code may only have been taken out of its caller.
  const extracted = place.scope.state === "new" && rest.origin.scope.state !== "same";
  const passedOn = extracted || place.scope.state === "same" || calls.calledMore.has(place.scope);
  return passedOn ? { ...rest, origin: place } : { ...itself, outer: rest };
}
