import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { remove, textOf } from "../system/files.ts";
import { stateFolder } from "../versions/state.ts";
import { openCache, type RunnerCache } from "./cache.ts";
import type { Step } from "./step.ts";

/** Enough to reach back past a force push. */
const MOST_COMMITS = 200;

/** The commits on which a push passed, for `c.push_base = :last_passed`. */
export class PassedCommits {
  private readonly cache: RunnerCache | undefined;
  private readonly series: string;
  private known: Promise<string[]> | undefined;

  /** @param shardsOf The project's folder in its repository, if shards and the job that merges them share the list. */
  constructor(
    private readonly step: Step,
    shardsOf?: string,
  ) {
    this.cache = openCache(step.job);
    this.series = JSON.stringify(shardsOf === undefined ? step.identity : [step.job.workflow, shardsOf]);
  }

  list(): Promise<string[]> {
    this.known ??= this.restore();
    return this.known;
  }

  async add(commit: string): Promise<void> {
    if (!this.cache) return;
    await writeFile(this.file, [...new Set([commit, ...(await this.list())])].slice(0, MOST_COMMITS).join("\n"));
    await this.cache.saveLatest([this.file], this.series);
  }

  private get file(): string {
    return join(stateFolder(this.step.job.workspace), "passed");
  }

  private async restore(): Promise<string[]> {
    remove(this.file);
    const found = await this.cache?.restoreLatest([this.file], this.series);
    return (found && textOf(this.file)?.split("\n")) || [];
  }
}
