import { otherSide, randomSide, type Side } from "../sides.ts";

/**
 * `count` turns for each side. Who starts is left to chance, and then they alternate, so that every sample follows one
 * of the other side and finds the processor's caches in the same state.
 */
export function randomTurns(count: number): Side[] {
  const first = randomSide();
  return Array.from({ length: 2 * count }, (_, turn) => (turn % 2 === 0 ? first : otherSide(first)));
}

export function shuffled<T>(items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, place: Math.random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}
