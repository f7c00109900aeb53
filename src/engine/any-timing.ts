import { Check, type CheckRule } from "../stats/check.ts";

/** The timing that is furthest above its limit in one round. */
interface Leader {
  name: string;
  /** Above 1 if it rose by more, for its limit, than any timing fell. */
  ratio: number;
}

/**
 * Catches a cost that moves between timings, such as between two servers' clocks, so that no one of them is slower in
 * every round. On identical code the largest rise is as likely to be the larger as the largest fall, so each round is
 * a fair coin at worst.
 */
export class AnyTiming {
  readonly check: Check<Leader>;

  constructor(rule: Pick<CheckRule, "risk" | "fewest" | "shortcut">) {
    this.check = new Check({ ...rule, limit: 1, patience: 0 });
  }

  /** @param ratios One round's, by timing. */
  record(ratios: Map<{ name: string; limit: number }, number>): void {
    if (ratios.size < 2) return;
    let [leader, fall] = [{ ratio: 0, name: "" }, 1];
    for (const [{ name, limit }, ratio] of ratios) {
      if (ratio / limit > leader.ratio) leader = { ratio: ratio / limit, name };
      fall = Math.max(fall, 1 / ratio / limit);
    }
    this.check.add({ ...leader, ratio: leader.ratio / fall });
  }

  /** Whether some timing has been slower in every round. */
  get isUnanimous(): boolean {
    const { observations } = this.check.series;
    return observations.length > 0 && observations.every(({ ratio }) => ratio > 1);
  }

  /** The timings that led a round, once that is confirmed. */
  get slowerInTurn(): string[] {
    const { regressed, series } = this.check;
    return regressed && this.isUnanimous ? [...new Set(series.observations.map(({ name }) => name))] : [];
  }
}
