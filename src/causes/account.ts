import { bySide, type Side, type Sides } from "../sides.ts";
import type { Cost, Quantity } from "./costs.ts";

export type Named = Sides<number> & { name: string; growth: number };

/** The costs of some code on both sides. */
export class Account {
  readonly #totals = new Map<Quantity, Sides<number>>();
  readonly #named = new Map<Quantity, Map<string, Sides<number>>>();

  add(side: Side, { quantity, name, amount }: Cost): void {
    entry(this.#totals, quantity, nothing)[side] += amount;
    if (name === undefined) return;
    const names = entry(this.#named, quantity, () => new Map<string, Sides<number>>());
    entry(names, name, nothing)[side] += amount;
  }

  total(quantity: Quantity): Sides<number> {
    return this.#totals.get(quantity) ?? nothing();
  }

  growth(quantity: Quantity): number {
    const { baseline, candidate } = this.total(quantity);
    return candidate - baseline;
  }

  /** The methods or classes of which there is more, the largest growth first. */
  grown(quantity: Quantity): Named[] {
    return [...(this.#named.get(quantity) ?? [])]
      .map(([name, sides]) => ({ ...sides, name, growth: sides.candidate - sides.baseline }))
      .filter((named) => named.growth > ROUNDING)
      .sort((a, b) => b.growth - a.growth);
  }
}

/** Sums of fractions that should be equal may differ by up to this much, because of rounding. */
const ROUNDING = 1e-6;

function nothing(): Sides<number> {
  return bySide(() => 0);
}

/** Returns the value under `key`, and first creates it if there is none. */
export function entry<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}
