import { CannotCompare } from "../failure.ts";
import type { Definition } from "../runners/definition.ts";
import type { Settings } from "../settings/settings.ts";

/** The benchmarks of this run, in the order they were defined: those of the files and commands that pass the filter and shard. */
export function selectBenchmarks(defined: Definition[], settings: Settings): Definition[] {
  const { filter, shard } = settings;
  const all = [...defined, ...settings.commands.map(commandBenchmark)];
  const twice = defined.find(({ name }) => settings.commands.some((command) => command.name === name));
  if (twice) {
    throw new CannotCompare(
      `${twice.file}:${twice.line}: a --command is also named ${JSON.stringify(twice.name)}. Rename one.`,
    );
  }
  requireDistinctNames(defined);
  const matching = all.filter(({ name }) => filter?.test(name) ?? true);
  // The tests may have what was asked for.
  if (all.length === 0 || (matching.length === 0 && settings.tests.length > 0)) return [];
  if (matching.length === 0) {
    throw new CannotCompare(
      `None of the ${all.length} benchmarks matches the filter ${filter?.source}. "duel list" shows their names.`,
    );
  }
  const dealt = ofShard(
    matching.map(({ name }) => name),
    shard,
  );
  return matching.filter(({ name }) => dealt.has(name));
}

/** Each runner keeps its own names apart, but knows nothing of another language's. */
function requireDistinctNames(defined: Definition[]): void {
  const byName = new Map<string, Definition>();
  for (const one of defined) {
    const other = byName.get(one.name) ?? one;
    byName.set(one.name, other);
    if (other.kind === one.kind) continue;
    throw new CannotCompare(
      `${other.file} and ${one.file} both have a benchmark named ${JSON.stringify(one.name)}. Rename one.`,
    );
  }
}

/** Names are assigned in sorted order, so that every shard works out the same assignment. */
export function ofShard(names: string[], shard: Settings["shard"]): Set<string> {
  return new Set(names.toSorted().filter((_, position) => !shard || position % shard.count === shard.index - 1));
}

function commandBenchmark({ name, command }: Settings["commands"][number]): Definition {
  const argv = ["/bin/sh", "-c", command];
  return { kind: "process", name, file: null, line: null, limit: null, argv, code: null, env: {}, runs: null };
}
