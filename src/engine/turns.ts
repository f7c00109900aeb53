import { otherSide, randomSide, type Side } from "../sides.ts";
import type { Random } from "./plan.ts";

/**
 * `count` turns for each side. Who starts is left to chance, and then they alternate, so that every sample follows one
 * of the other side and finds the processor's caches in the same state.
 */
export function randomTurns(count: number, random: Random): Side[] {
  const first = randomSide(random);
  return Array.from({ length: 2 * count }, (_, turn) => (turn % 2 === 0 ? first : otherSide(first)));
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  return items
    .map((item) => ({ item, position: random() }))
    .sort((a, b) => a.position - b.position)
    .map(({ item }) => item);
}
