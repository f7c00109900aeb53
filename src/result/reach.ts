import type { ChangedFile, Reach } from "./result.ts";

type Method = ChangedFile["methods"][number];

/**
 * Sums up how much of the change the benchmarks ran. It is null where nothing is known: no file was traced, or all that
 * could have run is in files whose lines cannot be followed.
 */
export function reachOf(changedFiles: ChangedFile[] | null): Reach | null {
  if (changedFiles === null) return null;
  const ran = changedFiles.reduce((total, file) => total + file.ran.length, 0);
  const changed = changedFiles.reduce((total, file) => total + file.missed.length, ran);
  if (changed === 0 && changedFiles.some(({ traced }) => !traced)) return null;
  return { changed, ran, missed: changedFiles.flatMap(missedRanges) };
}

/** Missed lines make one range if they are adjacent, or if they are in one method with nothing to run between them. */
function missedRanges({ file, missed, blank, methods }: ChangedFile): Reach["missed"] {
  const lines = ascending(missed);
  const holders = methodsAt(lines, methods);
  const isBlank = new Set(blank);
  const ranges: Reach["missed"] = [];
  for (const [index, line] of lines.entries()) {
    const last = ranges.at(-1);
    let next = (last?.to ?? 0) + 1;
    while (next < line && holders[index] === holders[index - 1] && isBlank.has(next)) next++;
    if (last && next === line) last.to = line;
    else ranges.push({ file, from: line, to: line });
  }
  return ranges;
}

/** The innermost method that holds each of the lines, which are in ascending order. */
export function methodsAt(lines: number[], methods: Method[]): (Method | undefined)[] {
  const ahead = methods.toSorted((one, other) => other.from - one.from || one.to - other.to);
  const open: Method[] = [];
  return lines.map((line) => {
    while ((ahead.at(-1)?.from ?? Number.POSITIVE_INFINITY) <= line) open.push(...ahead.splice(-1));
    while ((open.at(-1)?.to ?? line) < line) open.pop();
    return open.at(-1);
  });
}

/**
 * What several workers, shards or runs saw of one change, as if one had run all their benchmarks. A list is null if
 * nothing was traced there, and so is the whole if they all are.
 */
export function mergeChangedFiles(...lists: (ChangedFile[] | null)[]): ChangedFile[] | null {
  const known = lists.filter((list) => list !== null);
  if (known.length === 0) return null;
  const accounts = new Map<string, ChangedFile[]>();
  for (const account of known.flat()) {
    if (!accounts.has(account.file)) accounts.set(account.file, []);
    accounts.get(account.file)?.push(account);
  }
  return [...accounts.keys()].sort().map((file) => mergeFile(file, accounts.get(file) ?? []));
}

/**
 * A line ran if any account says so. It is missed only if all that traced the file say so, because one that leaves it
 * out of both lists saw it run while loading.
 */
function mergeFile(file: string, accounts: ChangedFile[]): ChangedFile {
  const traced = accounts.filter((account) => account.traced);
  const common = (key: "missed" | "blank"): number[] => {
    const lines = traced.map((account) => new Set(account[key]));
    return ascending([...(lines[0] ?? [])].filter((line) => lines.every((set) => set.has(line))));
  };
  const missed = common("missed");
  const holders = methodsAt(
    missed,
    traced.flatMap(({ methods }) => methods),
  );
  return {
    file,
    traced: traced.length > 0,
    ran: ascending(traced.flatMap(({ ran }) => ran)),
    missed,
    blank: common("blank"),
    methods: [...new Set(holders)].filter((method) => method !== undefined),
  };
}

function ascending(lines: number[]): number[] {
  return [...new Set(lines)].sort((one, other) => one - other);
}
