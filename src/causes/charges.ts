import { SIDES, type Side, type Sides } from "../sides.ts";
import type { Change, Place, Scope } from "./change.ts";
import type { Cost, Frame } from "./costs.ts";
import { entry, Ledger } from "./ledger.ts";

/** A method, with the costs that it answers for. */
export interface Suspect {
  scope: Scope;
  all: Ledger;
  /** Without what it caused in other methods of the project. */
  own: Ledger;
  /** By the line that answers for them. */
  lines: Map<Place, Ledger>;
  /** By the innermost line of the project, where they arose. */
  origins: Map<Place, Ledger>;
}

export interface Charges {
  whole: Ledger;
  suspects: Suspect[];
}

/**
 * Charges each cost to the innermost changed method on its stack, so that a lost cache answers for the unchanged code
 * that now runs more often. With none on the stack, the innermost method answers for itself.
 */
export function charge(costs: Sides<Cost[]>, change: Change): Charges {
  const first = chargeExcept(costs, change, new Set());
  const bystanders = first.suspects.filter(onlyCalledMore).map((suspect) => suspect.scope);
  return bystanders.length === 0 ? first : chargeExcept(costs, change, new Set(bystanders));
}

/** Whether an edited method does no more in a call than before, and grew only because its callers call it more. */
function onlyCalledMore({ scope, all, origins }: Suspect): boolean {
  const calls = scope.places[0] && origins.get(scope.places[0])?.total("steps");
  if (scope.state !== "edited" || !calls?.baseline || calls.candidate < 1.5 * calls.baseline) return false;
  return (["steps", "objects"] as const).every((quantity) => {
    const { baseline, candidate } = all.total(quantity);
    return candidate / calls.candidate <= (1.25 * baseline) / calls.baseline;
  });
}

/** Who answers for a stack: a method, a line of it or of a new method that it calls, and the stack's innermost line. */
interface Blame {
  scope: Scope;
  line: Place;
  origin: Place;
}

function chargeExcept(costs: Sides<Cost[]>, change: Change, bystanders: Set<Scope>): Charges {
  const whole = new Ledger();
  const suspects = new Map<Scope, Suspect>();
  const ledger = (): Ledger => new Ledger();
  for (const side of SIDES) {
    const blameOf = blamer(side, change, bystanders);
    for (const cost of costs[side]) {
      whole.add(side, cost);
      const blame = blameOf(cost.frame);
      if (!blame) continue;
      const { scope, line, origin } = blame;
      const suspect = entry(suspects, scope, () => ({
        scope,
        all: ledger(),
        own: ledger(),
        lines: new Map(),
        origins: new Map(),
      }));
      suspect.all.add(side, cost);
      if (origin.scope === scope || origin.scope.state === "new") suspect.own.add(side, cost);
      entry(suspect.lines, line, ledger).add(side, cost);
      entry(suspect.origins, origin, ledger).add(side, cost);
    }
  }
  return { whole, suspects: [...suspects.values()] };
}

function blamer(side: Side, change: Change, bystanders: Set<Scope>): (frame?: Frame) => Blame | undefined {
  const known = new Map<Frame, Blame | undefined>();
  return (top) => {
    const unknown: Frame[] = [];
    let frame = top;
    for (; frame && !known.has(frame); frame = frame.caller) unknown.push(frame);
    let blame = frame && known.get(frame);
    for (const each of unknown.reverse()) {
      const place = change.locate(side, each.file, each.line);
      if (place) blame = deepen(blame, place, bystanders);
      known.set(each, blame);
    }
    return blame;
  };
}

/** The blame for a stack with `place` on top, given that for the rest of it. */
function deepen(outer: Blame | undefined, place: Place, bystanders: Set<Scope>): Blame {
  const itself = { scope: place.scope, line: place, origin: place };
  if (!outer || outer.scope.state === "same") return itself;
  if (place.scope === outer.scope) return { ...itself, line: place.change || !outer.line.change ? place : outer.line };
  if (place.scope.state === "same" || bystanders.has(place.scope)) return { ...outer, origin: place };
  // A new method has no past to compare with: its code may only have been taken out of its caller.
  const extracted = place.scope.state === "new" && outer.origin.scope.state !== "same";
  return extracted ? { ...outer, origin: place } : itself;
}
