import { posix } from "node:path";
import { CannotCompare } from "../failure.ts";
import { LANGUAGES, type LanguageName } from "../settings/languages.ts";
import { SIDES, type Side } from "../sides.ts";
import { mergeAcross } from "./across.ts";
import { joinActions } from "./actions.ts";
import { mergeChangedFiles, reachOf } from "./reach.ts";
import type { Across, BenchmarkResult, Result } from "./result.ts";
import { statusOf, withStatus } from "./status.ts";

/**
 * One result for the shards of a run, or for whole runs of the same commits, such as one for each Ruby.
 * Results that do not belong together, or that leave a shard out, give one with the status `error`.
 */
export function mergeResults(results: Result[]): Result {
  const [only, another] = results;
  if (only && !another && !only.shard) return only;
  const ordered = results.toSorted((one, other) => (one.shard?.index ?? 0) - (other.shard?.index ?? 0));
  const whole = combine(ordered);
  const failed = ordered.filter(({ status }) => status === "error");
  // A job that failed before it read its options cannot say which shard it was. Its own error is more use than a
  // complaint about a missing shard.
  const mistake = mixedCommits(ordered) ?? (failed.every(({ shard }) => shard) ? brokenShards(ordered) : undefined);
  if (mistake) {
    const message = [mistake, failureOf(failed).message].join("\n\n").trim();
    return { ...whole, status: "error", message, benchmarks: [], trials: [] };
  }
  const sharded = ordered.some(({ shard }) => shard);
  if (failed.length > 0) {
    return { ...whole, status: "error", ...failureOf(failed), across: sharded ? {} : worstAcross(ordered) };
  }

  const across = sharded ? mergeAcross(ordered) : worstAcross(ordered);
  if (sharded) Object.assign(whole, joinActions(whole));
  const status = statusOf({ benchmarks: whole.benchmarks, across });
  const waived = ordered.find(({ unprepared }) => unprepared);
  const idle = status === "nothing_to_compare";
  const { message = null, unprepared = null } = waived ?? (idle ? representative(ordered) : {});
  // If other shards compared something, it is not worth saying that one had nothing to compare.
  const warned = ordered.filter((result) => idle || !result.shard || result.status !== "nothing_to_compare");
  const warnings = distinct(warned.flatMap((it) => it.warnings));
  return withStatus({ ...whole, status, message, unprepared, across, warnings });
}

/** Prefers a shard that has benchmarks, as an empty one says little about the run. */
function representative(results: Result[]): Result {
  const result = results.find(({ benchmarks }) => benchmarks.length > 0) ?? results[0];
  if (!result) throw new CannotCompare("There are no result files to report.");
  return result;
}

function distinct<T>(values: T[]): T[] {
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

function combine(results: Result[]): Result {
  const base = representative(results);
  const known = (read: (result: Result) => string | null | undefined): string[] =>
    distinct(results.flatMap((it) => read(it) ?? []));
  const version = (side: Side): Result["baseline"] => {
    const merged: Result["baseline"] = { commit: known((result) => result[side].commit)[0] ?? null, ruby: null };
    for (const language of LANGUAGES) {
      const names = known((result) => result[side][language]);
      if (names.length > 0) merged[language] = names.join(", ");
    }
    return merged;
  };
  const apart = {
    directory: known(({ settings }) => settings.directory ?? null).length > 1,
    languages: LANGUAGES.filter((language) => known(({ candidate }) => candidate[language]).length > 1),
  };
  return {
    ...base,
    unprepared: null,
    seconds: results.reduce((longest, { seconds }) => Math.max(longest, seconds), 0),
    settings: apart.directory ? { ...base.settings, directory: "" } : base.settings,
    plugins: distinct(results.flatMap(({ plugins }) => plugins)),
    baseline: version("baseline"),
    candidate: version("candidate"),
    dependencies: distinct(results.flatMap(({ dependencies }) => dependencies)),
    warnings: distinct(results.flatMap(({ warnings }) => warnings)),
    removed: distinct(results.flatMap(({ removed }) => removed)),
    edited_settings: distinct(
      results.flatMap((result) => result.edited_settings.map((file) => posix.join(folderOf(result, apart), file))),
    ),
    ...mergedReach(results, apart),
    ...mergedDiff(results, apart),
    shard: null,
    across: {},
    trials: results.flatMap(({ trials }) => trials),
    benchmarks: results.flatMap((result) => result.benchmarks.map((benchmark) => placed(benchmark, result, apart))),
  };
}

function mergedReach(results: Result[], apart: Apart): Pick<Result, "reach" | "changed_files"> {
  if (results.every((result) => result.changed_files === undefined)) return { reach: null };
  const lists = results.map(
    (result) =>
      result.changed_files?.map((it) => ({ ...it, file: posix.join(folderOf(result, apart), it.file) })) ?? null,
  );
  const merged = mergeChangedFiles(...lists);
  return { reach: reachOf(merged), changed_files: merged };
}

function mergedDiff(results: Result[], apart: Apart): Pick<Result, "diff"> {
  const files = results.flatMap((result) =>
    (result.diff ?? []).map((it) => ({ ...it, path: posix.join(folderOf(result, apart), it.path) })),
  );
  return files.length > 0 ? { diff: [...new Map(files.map((it) => [it.path, it])).values()] } : {};
}

/** The respects in which the results differ. */
interface Apart {
  directory: boolean;
  /** The languages of which they used more than one version. */
  languages: LanguageName[];
}

/** What a result's paths must start with in the merged one. */
function folderOf({ settings }: Result, apart: Apart): string {
  return apart.directory ? (settings.directory ?? "") : "";
}

/**
 * Records the project and the toolchain with each benchmark where they differ, as the merged result has room for only one.
 */
function placed(benchmark: BenchmarkResult, from: Result, apart: Apart): BenchmarkResult {
  const directory = folderOf(from, apart);
  const toolchains = apart.languages.flatMap((language) => from.candidate[language] ?? []).join(", ");
  if (!directory && !toolchains) return benchmark;
  return {
    ...benchmark,
    file: benchmark.file && posix.join(directory, benchmark.file),
    causes: benchmark.causes.map((cause) => ({ ...cause, file: posix.join(directory, cause.file) })),
    flame_graphs:
      benchmark.flame_graphs &&
      Object.fromEntries(
        Object.entries(benchmark.flame_graphs).map(([kind, graph]) => [
          kind,
          graph && { ...graph, frames: graph.frames.map((it) => ({ ...it, path: posix.join(directory, it.path) })) },
        ]),
      ),
    statements:
      benchmark.statements &&
      Object.fromEntries(
        Object.entries(benchmark.statements).map(([measure, statements]) => [
          measure,
          statements.map((it) => ({
            ...it,
            sender: it.sender && { ...it.sender, file: posix.join(directory, it.sender.file) },
          })),
        ]),
      ),
    notes: [
      `Measured${directory && ` in \`${directory}\``}${toolchains && ` on \`${toolchains}\``}.`,
      ...benchmark.notes,
    ],
  };
}

function mixedCommits(results: Result[]): string | undefined {
  for (const side of SIDES) {
    const commits = distinct(results.flatMap((result) => result[side].commit ?? []));
    if (commits.length < 2) continue;
    const list = commits.map((commit) => commit.slice(0, 12)).join(", ");
    return `The results are of different ${side} commits (${list}). Merge only the files of one run.`;
  }
  return undefined;
}

function brokenShards(results: Result[]): string | undefined {
  const shards = results.flatMap(({ shard }) => shard ?? []);
  const [count, otherCount] = distinct(shards.map((shard) => shard.count));
  if (count === undefined) return undefined;
  if (shards.length < results.length) return "Some results are shards and some are whole runs. Merge only one kind.";
  if (otherCount) return `Some shards are of ${count} parts and some of ${otherCount}. Give every leg the same N.`;
  const stray = shards.find(({ index }, place) => index > count || index === shards[place - 1]?.index);
  if (stray && stray.index > count) return `There can be no shard ${stray.index}/${count}.`;
  if (stray) return `Shard ${stray.index}/${count} is there more than once. Give each leg its own K.`;
  if (shards.length === count) return undefined;
  const gap = shards.findIndex(({ index }, place) => index !== place + 1);
  const first = `${(gap < 0 ? shards.length : gap) + 1}/${count}`;
  const others = count - shards.length - 1;
  const missing = others > 0 ? `Shard ${first} and ${others} more are missing` : `Shard ${first} is missing`;
  return `${missing}, so there is no verdict. Check that every leg ran, and uploads its result file even when it fails.`;
}

function failureOf(failed: Result[]): Pick<Result, "message" | "unprepared"> {
  const causes = new Map(failed.toReversed().map(({ message, shard }) => [message ?? "No cause was given.", shard]));
  const messages = [...causes].map(([cause, shard]) =>
    shard ? `Shard ${shard.index}/${shard.count}: ${cause}` : cause,
  );
  const [side = null, otherSide] = distinct(failed.map(({ unprepared }) => unprepared));
  return { message: messages.toReversed().join("\n\n"), unprepared: otherSide === undefined ? side : null };
}

/** Each whole run has had its own check across the board, so the worst of their verdicts is kept. */
function worstAcross(results: Result[]): Result["across"] {
  const gravity = ({ verdict, accepted, noticed }: Across): number =>
    verdict === "slower" ? 3 - Number(accepted) : Number(noticed);
  const found = results.flatMap(({ across }) => Object.entries(across));
  return Object.fromEntries(found.sort(([, a], [, b]) => gravity(a) - gravity(b) || a.median - b.median));
}
