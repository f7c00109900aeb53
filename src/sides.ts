export const SIDES = ["baseline", "candidate"] as const;

export type Side = (typeof SIDES)[number];

/** One value for each of the two versions being compared. */
export type Sides<T> = Record<Side, T>;

export function bySide<T>(make: (side: Side) => T): Sides<T> {
  return { baseline: make("baseline"), candidate: make("candidate") };
}

/** Does both sides' work at once. A failure is thrown only when both have ended, the candidate's first. */
export async function bothSides<T>(work: (side: Side) => Promise<T>): Promise<Sides<T>> {
  const started = bySide(work);
  await Promise.allSettled([started.baseline, started.candidate]);
  const candidate = await started.candidate;
  return { baseline: await started.baseline, candidate };
}

export function randomSide(random = Math.random): Side {
  return random() < 0.5 ? "baseline" : "candidate";
}

export function otherSide(side: Side): Side {
  return side === "baseline" ? "candidate" : "baseline";
}
