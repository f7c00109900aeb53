import { randomInt } from "node:crypto";
import type { Batch, Pair, Reply } from "../../engine/runner.ts";
import { CannotCompare } from "../../failure.ts";
import { bySide, type Sides } from "../../sides.ts";
import type { Comparison } from "../comparison.ts";
import type { DefinitionOf } from "../definition.ts";
import { commandsFor } from "./command.ts";
import { startLauncher } from "./compile.ts";
import { failureOf } from "./failure.ts";
import { runsForFixedTime } from "./fixed-time.ts";
import { type Inspection, inspect } from "./inspection.ts";
import type { Command, Launcher, RunOptions, Usage } from "./launcher.ts";
import { samplesOf } from "./leftovers.ts";

type ProcessBenchmark = DefinitionOf<"process">;

/** Padding of up to a page gives the stack every alignment that it can have. */
const PAGE_BYTES = 4096;

/**
 * After which batches of samples a command is tested for running a fixed time. A machine whose load changes can hide
 * that. It also keeps the benchmark from settling, so the test is repeated past the ten batches of a quiet run.
 */
const FIXED_TIME_BATCHES = [1, 12, 15, 18, 21];

/** Seconds to wait for the busy processes that a command leaves behind. */
const LINGER = 2;

/** What is found out once for each benchmark, whichever pair meets it first. */
const inspections = new WeakMap<ProcessBenchmark, Inspection>();
const batchesTaken = new WeakMap<ProcessBenchmark, number>();
/** Benchmarks that leave endless work even on the baseline. Waiting for that would only dilute their timings. */
const endless = new WeakSet<ProcessBenchmark>();

/** The launcher is gone, and the message says why. */
class Lost extends Error {}

/**
 * One round of process benchmarks. A sample of `n` is `n` processes, one after another: `cpu` and `wall` are their
 * sums in ns, and `peak_memory` is the largest in bytes.
 * @param idle Launchers that earlier rounds have finished with. The pair takes one, and puts it back when it stops.
 */
export async function startCommandPair(comparison: Comparison, idle: Launcher[] = []): Promise<Pair<ProcessBenchmark>> {
  const { settings, versions } = comparison;
  const launcher = idle.pop() ?? (await startLauncher(settings.project, versions.candidate.env));
  return new CommandPair(launcher, comparison, idle);
}

class CommandPair implements Pair<ProcessBenchmark> {
  private readonly padding = randomInt(PAGE_BYTES);
  private state: "ready" | "sampling" | "over" = "ready";

  constructor(
    private readonly launcher: Launcher,
    private readonly comparison: Comparison,
    private readonly idle: Launcher[],
  ) {}

  open(benchmark: ProcessBenchmark): Promise<Sides<Reply>> {
    return unlessLost(async () => {
      const commands = commandsFor(benchmark, this.comparison.versions, this.padding);
      const inspection =
        inspections.get(benchmark) ??
        (await inspect(benchmark.name, commands, this.comparison, (command) => this.probe(command, { output: true })));
      inspections.set(benchmark, inspection);
      return { ...noSamples(), ...inspection.failures };
    });
  }

  async close(): Promise<Sides<Reply>> {
    return noSamples();
  }

  /** A side that fails loses its later turns. The other goes on, as whether it can run decides between skip and error. */
  sample(benchmark: ProcessBenchmark, { n, turns }: Batch): Promise<Sides<Reply>> {
    return unlessLost(async () => {
      const { timeout } = this.comparison.settings;
      const commands = commandsFor(benchmark, this.comparison.versions, this.padding);
      const linger = endless.has(benchmark) ? 0 : LINGER;
      const runs = bySide((): (Usage & { elapsed: number })[] => []);
      const failures: Partial<Sides<Reply>> = {};
      for (const side of turns) {
        if (failures[side]) continue;
        const started = performance.now();
        const usage = await this.run(commands[side], { runs: n, timeout, linger });
        const elapsed = (performance.now() - started) * 1e6;
        failures[side] = failureOf(usage, timeout);
        if (!failures[side]) runs[side].push({ ...usage, elapsed });
      }
      if (runs.baseline.some(({ killed }) => killed === "busy")) endless.add(benchmark);
      const [usage] = runs.candidate;
      if (usage && runs.baseline.length > 0) await this.refuseFixedTime(benchmark, commands.candidate, usage, n);
      const samples = samplesOf(runs, inspections.get(benchmark)?.notes ?? []);
      return bySide((side) => failures[side] ?? { state: "done", samples: samples[side] });
    });
  }

  async stop(): Promise<void> {
    const { state } = this;
    this.state = "over";
    if (state === "ready") this.idle.push(this.launcher);
    if (state === "sampling") await this.launcher.stop();
  }

  /** @param usage Of `n` ordinary runs. */
  private async refuseFixedTime(benchmark: ProcessBenchmark, command: Command, usage: Usage, n: number): Promise<void> {
    const batches = (batchesTaken.get(benchmark) ?? 0) + 1;
    batchesTaken.set(benchmark, batches);
    if (!inspections.has(benchmark) || !FIXED_TIME_BATCHES.includes(batches)) return;
    const usual = { cpu: usage.cpu / n, wall: (usage.wall - usage.lingered) / n };
    if (await runsForFixedTime(usual, (pause) => this.probe(command, { pause }))) {
      throw new CannotCompare(
        `The benchmark ${JSON.stringify(benchmark.name)} keeps busy for a fixed time: when it is paused, it does less ` +
          "work instead of ending later. Slower code would take just as long. Give it a fixed amount of work, such as " +
          "-benchtime=1000x for Go. To compare a benchmark-ips script, name it with --scripts.",
      );
    }
  }

  /** One unmeasured run. Undefined if it fails, which says nothing about the command, as the probe may be the cause. */
  private async probe(command: Command, options: Pick<RunOptions, "pause" | "output">): Promise<Usage | undefined> {
    const timeout = this.comparison.settings.timeout * (1 + (options.pause ?? 0));
    const usage = await this.run(command, { runs: 1, timeout, ...options });
    return failureOf(usage, timeout) ? undefined : usage;
  }

  private async run(command: Command, options: RunOptions): Promise<Usage> {
    if (this.state === "over") throw new Lost("The round was stopped.");
    this.state = "sampling";
    const usage = await this.launcher.run(command, options);
    this.state = usage ? "ready" : "over";
    if (!usage) throw new Lost(`The process that launches commands ${await this.launcher.stop()}`);
    return usage;
  }
}

async function unlessLost(work: () => Promise<Sides<Reply>>): Promise<Sides<Reply>> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Lost)) throw error;
    return bySide(() => ({ state: "lost", error: error.message }));
  }
}

function noSamples(): Sides<Reply> {
  return bySide(() => ({ state: "done", samples: [] }));
}
