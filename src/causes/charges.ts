import { SIDES, type Sides } from "../sides.ts";
import { Account, entry } from "./account.ts";
import { blamer, type CallCounts } from "./blame.ts";
import type { Scope, ScopedLine, SourceChange } from "./change.ts";
import type { Cost } from "./costs.ts";

/** A method, with the costs that it is blamed for. */
export interface Suspect {
  scope: Scope;
  all: Account;
  /** The same costs, without those that arose in other methods of the project. */
  own: Account;
  /** The costs by the line that is blamed for them. */
  lines: Map<ScopedLine, Account>;
  /** The costs by where they arose, which is the project's innermost line on the stack. */
  origins: Map<ScopedLine, Account>;
}

export interface Charges {
  whole: Account;
  suspects: Suspect[];
}

/**
 * Charges each cost to the innermost changed method on its stack. For example, a method that lost its cache is blamed
 * for the unchanged code that now runs more often. If no method on the stack changed, the innermost one is blamed.
 */
export function charge(costs: Sides<Cost[]>, change: SourceChange): Charges {
  const first = chargeWith(costs, change, { calledMore: new Set(), callingNoMore: new Set() });
  const edited = first.suspects.filter(({ scope }) => scope.state === "edited");
  const scopes = (test: (suspect: Suspect) => boolean): Set<Scope> => new Set(edited.filter(test).map((s) => s.scope));
  const calls = { calledMore: scopes(onlyCalledMore), callingNoMore: scopes(callsNoMore) };
  return calls.calledMore.size + calls.callingNoMore.size === 0 ? first : chargeWith(costs, change, calls);
}

/** Whether an edited method does no more in a call than before, and grew only because its callers call it more. */
function onlyCalledMore({ scope, all, origins }: Suspect): boolean {
  const calls = scope.places[0] && origins.get(scope.places[0])?.total("steps");
  if (!calls?.baseline || calls.candidate < 1.5 * calls.baseline) return false;
  return (["steps", "objects"] as const).every((quantity) => {
    const { baseline, candidate } = all.total(quantity);
    return candidate / calls.candidate <= (1.25 * baseline) / calls.baseline;
  });
}

/** Whether an edited method was seen to make no call more often than before. */
function callsNoMore({ own }: Suspect): boolean {
  return own.total("calls").candidate > 0 && own.grown("calls").length === 0;
}

function chargeWith(costs: Sides<Cost[]>, change: SourceChange, calls: CallCounts): Charges {
  const whole = new Account();
  const suspects = new Map<Scope, Suspect>();
  const account = (): Account => new Account();
  for (const side of SIDES) {
    const blameOf = blamer(side, change, calls);
    for (const cost of costs[side]) {
      whole.add(side, cost);
      const blame = blameOf(cost.frame);
      if (!blame) continue;
      const { scope, line, origin } = blame;
      const suspect = entry(suspects, scope, () => ({
        scope,
        all: account(),
        own: account(),
        lines: new Map(),
        origins: new Map(),
      }));
      suspect.all.add(side, cost);
      if (origin.scope === scope || origin.scope.state === "new") suspect.own.add(side, cost);
      entry(suspect.lines, line, account).add(side, cost);
      entry(suspect.origins, origin, account).add(side, cost);
    }
  }
  return { whole, suspects: [...suspects.values()] };
}
