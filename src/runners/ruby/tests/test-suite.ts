import { join } from "node:path";
import { foreignFolders } from "../../../causes/causes.ts";
import { CannotCompare } from "../../../failure.ts";
import type { Side } from "../../../sides.ts";
import type { Comparison } from "../../comparison.ts";
import type { Missed } from "../../workers/reach/following.ts";
import type { FollowedFile } from "../../workers/reach/protocol.ts";
import type { Databases } from "./databases.ts";
import type { Event, LoadedTests, TestRun } from "./protocol.ts";
import { ProcessLost, TestProcess } from "./test-process.ts";

/** How many tests may hang or crash. Each costs a new boot, and perhaps the timeout. */
const MOST_LOSSES = 3;

export interface RunOptions {
  /** Whether to find out which statements are sent in a loop over records. */
  loops?: boolean;
  onFinished?(): void;
}

/** One side's tests. A test that hangs or crashes has failed, and a new process goes on with the rest. */
export class TestSuite {
  private process?: TestProcess;
  private losses = 0;

  /** @param files Relative to the project. */
  constructor(
    private readonly comparison: Comparison,
    private readonly side: Side,
    private readonly databases: Databases,
    private readonly files: string[],
    private readonly followed: FollowedFile[] = [],
  ) {}

  /** Boots the application, unless there are no files. @throws CannotCompare */
  async load(): Promise<LoadedTests> {
    const { comparison, side, files, followed } = this;
    if (files.length === 0) return { tests: [], failures: [] };
    const version = comparison.versions[side];
    const foreign = [...foreignFolders(comparison.versions), join(version.root, "test"), join(version.root, "spec")];
    this.process = new TestProcess(comparison, version, this.databases, await comparison.prepareWorker(side));
    return this.process
      .take({ step: "load", files, foreign, followed }, "loaded")
      .catch((error: unknown) => this.giveUp("did not load", error));
  }

  /**
   * @param seeds For each test to run, by its index, the seed for `rand`.
   * @returns By index, how each went.
   */
  async run(seeds: Map<number, number>, { loops = false, onFinished }: RunOptions = {}): Promise<Map<number, TestRun>> {
    const runs = new Map<number, TestRun>();
    let running: number | undefined;
    const listen = (event: Event): void => {
      running = event.event === "started" ? event.index : undefined;
      if (event.event !== "finished") return;
      runs.set(event.index, event);
      onFinished?.();
    };
    for (let tests = [...seeds]; tests.length > 0; tests = tests.filter(([index]) => !runs.has(index))) {
      try {
        await this.process?.take({ step: "run", tests, loops }, "done", listen);
        break;
      } catch (error) {
        if (!(error instanceof ProcessLost) || ++this.losses > MOST_LOSSES) this.giveUp("could not go on", error);
        if (running !== undefined) runs.set(running, { failure: error.message, requests: [], ran: [] });
        running = undefined;
        await this.stop();
        await this.load();
      }
    }
    return runs;
  }

  /** Stops following lines, and gives those that no request ran. */
  async missed(): Promise<Missed> {
    const answer = await this.process
      ?.take({ step: "reach" }, "reach")
      .catch((error: unknown) => this.giveUp("could not go on", error));
    return answer?.missed ?? [];
  }

  async stop(): Promise<void> {
    await this.process?.stop();
  }

  private giveUp(what: string, error: unknown): never {
    if (!(error instanceof ProcessLost)) throw error;
    throw new CannotCompare(`The ${this.side}'s tests ${what}. ${error.message}`, this.side);
  }
}
