import type { Result } from "../result/result.ts";
import { bySide, type Sides } from "../sides.ts";
import type { Dependency } from "../trees/version.ts";

/** The libraries whose versions differ between the sides. A side may have several versions of one. */
export function changedDependencies(sides: Sides<Pick<Dependency, "name" | "version">[]>): Result["dependencies"] {
  const versions = bySide((side) => {
    const byName = new Map<string, Set<string>>();
    for (const { name, version } of sides[side]) byName.set(name, (byName.get(name) ?? new Set<string>()).add(version));
    return new Map([...byName].map(([name, all]) => [name, [...all].sort().join(" and ")]));
  });
  return [...new Set([...versions.baseline.keys(), ...versions.candidate.keys()])]
    .sort()
    .map((name) => ({ name, ...bySide((side) => versions[side].get(name) ?? null) }))
    .filter(({ baseline, candidate }) => baseline !== candidate);
}
