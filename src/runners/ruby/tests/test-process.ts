import { delimiter, join } from "node:path";
import { CannotCompare } from "../../../failure.ts";
import { makeFolder, remove } from "../../../system/files.ts";
import { RUBY_LIBRARY } from "../../../system/installation.ts";
import { type Environment, start, temporaryFolder, within } from "../../../system/processes.ts";
import type { Version } from "../../../trees/version.ts";
import type { Comparison } from "../../comparison.ts";
import { killAll, type Worker, workerOf } from "../../workers/worker.ts";
import { withoutJit } from "../jit.ts";
import { ownCodeCheck } from "../provision/own-code.ts";
import { rubyOf } from "../provision/runtime.ts";
import type { Databases } from "./databases.ts";
import { type Event, event, type Step } from "./protocol.ts";

const OUT_OF_TIME =
  "The time limit was reached before the tests had run. Raise --time-limit, or split the run with --shard.";

/** The process hung, died or raised. It is of no more use. */
export class ProcessLost extends Error {}

/** One Ruby that runs one side's tests, with a database and a temporary folder of its own. */
export class TestProcess {
  private readonly folder = temporaryFolder();
  private readonly worker: Worker;
  private readonly check: ReturnType<typeof ownCodeCheck>;
  /** What to end once the worker has, in order. */
  private readonly stops: (() => Promise<void>)[];

  constructor(
    private readonly comparison: Comparison,
    private readonly version: Version,
    private readonly databases: Databases,
    prepared: { env: Environment; stop(): Promise<void> },
  ) {
    for (const name of ["tmp", "db", "files"]) makeFolder(this.folder, name);
    const process = start(rubyOf(version).path, [join(RUBY_LIBRARY, "duel/tests.rb")], {
      cwd: version.root,
      env: testEnvironment({ ...version.env, ...prepared.env }, this.folder),
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    });
    this.worker = workerOf(process);
    this.check = comparison.checksOwnCode ? ownCodeCheck(comparison) : () => {};
    this.stops = [() => killAll(process), prepared.stop];
  }

  /**
   * Takes a step to its end, and returns its last event. Each event must come within the timeout.
   * @throws ProcessLost, or CannotCompare if the whole run must stop.
   */
  async take<Last extends Event["event"]>(
    step: Step,
    last: Last,
    listen: (event: Event) => void = () => {},
  ): Promise<Extract<Event, { event: Last }>> {
    let heard = await this.ask(step, this.comparison.settings.timeout);
    while (heard.event !== last) {
      listen(heard);
      const env = heard.event === "database" ? await this.provideDatabase(heard.adapter) : undefined;
      const seconds = heard.event === "schema" ? Number.POSITIVE_INFINITY : this.comparison.settings.timeout;
      heard = await this.ask({ step: "go on", env }, seconds);
    }
    return heard as Extract<Event, { event: Last }>;
  }

  /** Safe to call again. */
  async stop(): Promise<void> {
    await this.worker.dismiss(this.comparison.settings.timeout);
    for (const stop of this.stops.splice(0)) await stop();
    remove(this.folder);
  }

  private async provideDatabase(adapter: string): Promise<Environment> {
    const { env, stop } = await this.databases.provide(adapter, this.version, join(this.folder, "db"));
    this.stops.push(stop);
    return env;
  }

  private async ask(request: Step, seconds: number): Promise<Event> {
    const left = (this.comparison.deadline - performance.now()) / 1000;
    const given = left > 0 && (await within(Math.min(seconds, left), this.worker.ask({ op: "test", request }, event)));
    if (!given && left <= seconds) throw new CannotCompare(OUT_OF_TIME);
    const answer = given || this.worker.hung(seconds);
    if (answer.state !== "done") throw new ProcessLost(answer.error);
    this.check(this.version.side, answer.loaded);
    return answer.body;
  }
}

/**
 * Overrides what the Rails plugin sets for benchmarks. The kind of database is not known until the application reads its
 * settings. Through RUBYOPT, a program that a test starts gets the same database.
 */
function testEnvironment(given: Environment, folder: string): Environment {
  const env = withoutJit(given);
  const groups = env.RAILS_GROUPS?.split(",").filter((group) => group !== "production") ?? [];
  return {
    ...env,
    ...{ RAILS_ENV: "test", RACK_ENV: "test", RAILS_GROUPS: groups.join(","), PARALLEL_WORKERS: "1" },
    ...{ DUEL_RAILS_DATABASE: "unknown", DUEL_RAILS_JOBS: "false", DUEL_RAILS_UPLOADS: join(folder, "files") },
    TMPDIR: join(folder, "tmp"),
    RUBYLIB: [env.RUBYLIB, RUBY_LIBRARY].filter(Boolean).join(delimiter),
    RUBYOPT: `${env.RUBYOPT ?? ""} -rduel/rails/preload`.trim(),
  };
}
