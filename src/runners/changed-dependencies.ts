import type { Result } from "../result/result.ts";
import { bySide, SIDES, type Sides } from "../sides.ts";
import type { Dependency, Version } from "../trees/version.ts";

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

/**
 * Leaves out the libraries that no benchmark loaded. That is known only if all benchmarks ran in one language's workers:
 * what a command, a server or a test loads is not seen, and a file that failed to load may have stopped short.
 */
export function withoutUnloaded(
  { dependencies, benchmarks }: Pick<Result, "dependencies" | "benchmarks">,
  versions: Sides<Version>,
  files: string[],
): Result["dependencies"] {
  if (dependencies.length === 0) return [];
  const runtimes = SIDES.flatMap((side) => versions[side].runtimes).filter(({ language }) =>
    benchmarks.every(({ kind, error, skipped }) => kind === language && error === null && skipped === null),
  );
  const known = new Set(runtimes.flatMap((runtime) => runtime.dependencies.map(({ name }) => name)));
  return dependencies.filter(
    ({ name }) => !known.has(name) || runtimes.some((runtime) => runtime.isLoaded?.(name, files) ?? true),
  );
}
