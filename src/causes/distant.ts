import { namesDependencies } from "../trees/manifests.ts";

// A new column, more data or another version of a library makes unchanged code cost more. A profile then shows where the
// cost is paid, and not what caused it.

const DATA = /(?:^|\/)(?:db|config|data|fixtures|factories|vendor)\/|^[^.].*\.(?:sql|ya?ml|json|csv)$/;

/**
 * Whether the change may have acted from a distance. It may have if it touches a schema, data, settings or
 * dependencies, or if none of its files ran.
 * @param profiled The files that were on some stack.
 */
export function actsFromAfar(changed: string[], profiled: string[]): boolean {
  const unseen = changed.filter((path) => !profiled.includes(path));
  return unseen.length === changed.length || unseen.some((path) => DATA.test(path) || namesDependencies(path));
}
