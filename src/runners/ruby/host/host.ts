import { basename, join } from "node:path";
import * as z from "zod";
import { type MeasureSettings, measureSettings } from "../../../engine/method.ts";
import { messageOf } from "../../../failure.ts";
import type { RubySettings } from "../../../settings/files.ts";
import { bySide } from "../../../sides.ts";
import { type Environment, within } from "../../../system/processes.ts";
import { RUN_MARK } from "../../../system/reaper.ts";
import type { Version } from "../../../trees/version.ts";
import type { PrepareWorker } from "../../comparison.ts";
import { runtimeOf } from "../provision/runtime.ts";
import { Connection, type ConnectionOptions } from "./connection.ts";
import { assignments, checkAssignments } from "./file-settings.ts";

export interface HostOptions extends ConnectionOptions {
  /** The absolute path of `.duel.rb`. */
  config: string;
  /** The load path of the candidate's gems. */
  loadPath: string[];
  /** Where `cached` folders are kept. */
  stateDir: string;
  /** Seconds to read the file, or to prepare a worker. */
  timeout: number;
  /** Seconds to prepare a version. Like a build, that may take as long as the whole run. */
  timeLimit?: number;
}

/** The process that has read all of `.duel.rb`, and runs its prepare blocks. */
export interface Host extends RubySettings {
  pluginNames: string[];
  /** The folders from which workers load the plugins. They exist until `stop` is called. */
  plugins: unknown;
  /** Whether a plugin makes benchmarks of files other than benchmark files. */
  definesBenchmarks: boolean;
  /** What the file and its plugins say of each measure, by name. */
  measures: Record<string, MeasureSettings>;
  /** The variables that the version's blocks gave, to be added to its environment. Call it before `prepareWorker`. */
  prepareVersion(version: Version): Promise<Environment>;
  prepareWorker: PrepareWorker;
  /** Stops all that the blocks started. It never throws, and is safe to call again. */
  stop(): Promise<void>;
  /** Warnings from prepare blocks, and failures of `at_stop` blocks. It is complete only after `stop`. */
  warnings: Set<string>;
}

const reading = z.object({
  settings: assignments,
  pluginNames: z.array(z.string()),
  plugins: z.array(z.string()),
  definesBenchmarks: z.boolean(),
  measures: z.record(z.string(), measureSettings),
  preparesWorkers: z.boolean(),
});

const variables = z.record(z.string(), z.string());

/** Extra time, so that `wait_until` times out first. Its error is more useful, because it shows the server's log. */
const GRACE_SECONDS = 2;

/** A process gets five seconds to end before it is killed, and a worker may have several. */
const STOP_SECONDS = 30;

export async function startHost(options: HostOptions): Promise<Host> {
  const { project: root, config, loadPath, timeout } = options;
  const connection = new Connection(options);
  try {
    const { settings, preparesWorkers, ...plugins } = await connection.ask({
      message: {
        do: "read_whole",
        root,
        config,
        load_path: loadPath,
        cache: join(options.stateDir, "cached"),
        timeout,
      },
      answer: reading,
      doing: `Reading ${basename(config)}`,
      seconds: timeout,
    });
    const { warnings } = connection;
    const release = releaser(connection, timeout, warnings);
    let stopped: Promise<void> | undefined;
    return {
      ...plugins,
      warnings,
      ...checkAssignments(settings, { timeout, ask: (request) => connection.ask(request) }),
      prepareVersion: (version) => prepareVersion(connection, version, options),
      prepareWorker: preparesWorkers ? workerPreparer(connection, timeout, release) : unpreparedWorker,
      stop() {
        stopped ??= within(STOP_SECONDS, release({ do: "stop" })).then(() => connection.close(STOP_SECONDS));
        return stopped;
      },
    };
  } catch (error) {
    await connection.close(1);
    throw error;
  }
}

function prepareVersion(connection: Connection, version: Version, options: HostOptions): Promise<Environment> {
  const { side, root } = version;
  const env = { ...version.env, [RUN_MARK]: "1" };
  return connection.ask({
    message: { do: "prepare_version", name: side, root, ruby: runtimeOf(version)?.ruby.path ?? options.ruby, env },
    answer: variables,
    doing: `A prepare(:version) block of the ${side}`,
    seconds: options.timeLimit ?? Number.POSITIVE_INFINITY,
    flag: "--time-limit",
    side,
  });
}

/** Does nothing, for a project that has no `prepare(:worker)` block. */
export const unpreparedWorker: PrepareWorker = async () => ({ env: {}, async stop() {} });

/** Asks for resources to be stopped. */
type Release = (message: object) => Promise<void>;

function releaser(connection: Connection, timeout: number, warnings: Set<string>): Release {
  return async (message) => {
    if (connection.lost) return;
    await connection
      .ask({ message, answer: z.null(), doing: "An at_stop block", seconds: timeout + STOP_SECONDS })
      .catch((error: unknown) => warnings.add(messageOf(error)));
  };
}

function workerPreparer(connection: Connection, timeout: number, release: Release): PrepareWorker {
  const counts = bySide(() => 0);
  return async (side) => {
    const name = `${side}-${++counts[side]}`;
    const env = await connection.ask({
      message: { do: "prepare_worker", side, name },
      answer: variables,
      doing: `A prepare(:worker) block of the ${side}`,
      seconds: timeout + GRACE_SECONDS,
      side,
    });
    return { env, stop: () => release({ do: "stop_worker", name }) };
  };
}
