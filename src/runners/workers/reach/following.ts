import type { Trace } from "../../../engine/runner.ts";
import type { ChangedCode, ChangedSource } from "../../../reach/changed-code.ts";
import { changedFileOf } from "../../../reach/changed-file.ts";
import type { ChangedFile } from "../../../result/result.ts";
import type { Definition } from "../../definition.ts";

/** How one language follows changed lines. */
export interface Following<Own extends Definition> {
  canFollow(source: ChangedSource): boolean;
  /** Benchmarks of one group can be traced in one process. */
  groupOf(benchmark: Own): string | null;
  follower(followed: ChangedSource[], group: string | null): Follower<Own>;
}

/** For each followed file, the lines that could have run and did not, or null if its lines could not be followed. */
export type Missed = (number[] | null)[];

/** One process of the candidate, with hooks on its changed lines. Its lists have an item for each followed file. */
export interface Follower<Own extends Definition> {
  /** False once the process has died, hung or been stopped. */
  readonly isAlive: boolean;
  /** Starts the process, and says whether it loaded. */
  load(): Promise<boolean>;
  /** `ran` has at least the lines that this benchmark was the first to run. There is no `trace` if that would be a guess. */
  trace(benchmark: Own): Promise<{ trace?: Trace; ran?: number[][] }>;
  /** Undefined if the process did not live to the end. */
  missed(): Promise<Missed | undefined>;
  stop(): Promise<void>;
}

type Followable = Pick<Following<Definition>, "canFollow">;

export function followedSources(code: ChangedCode | undefined, files: Followable): ChangedSource[] {
  return code?.files.filter((source) => files.canFollow(source) && source.lines.length > 0) ?? [];
}

/** What a result says of every changed file, given what was seen of the followed ones. */
export function changedFilesOf(code: ChangedCode, files: Followable, ran: number[][][], missed: Missed): ChangedFile[] {
  const followed = followedSources(code, files);
  return code.files.map((source) => {
    const index = followed.indexOf(source);
    const lines = index >= 0 ? missed[index] : files.canFollow(source) && [];
    return changedFileOf(
      source,
      lines ? { ran: ran.flatMap((lists) => lists[index] ?? []), missed: lines } : undefined,
    );
  });
}
