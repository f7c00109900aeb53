import { randomInt } from "node:crypto";
import { constants } from "node:os";
import type { DefinitionOf } from "../engine/definition.ts";
import type { Batch, Outcome, Pair } from "../engine/pair.ts";
import type { Settings } from "../settings/settings.ts";
import { bySide, type Sides } from "../sides.ts";
import { Tail } from "../system/tail.ts";
import type { Version } from "../versions/version.ts";
import { commandsFor } from "./command.ts";
import { startLauncher } from "./compile.ts";
import type { Command, Launcher, Usage } from "./launcher.ts";

type Benchmark = DefinitionOf<"process">;

/** Padding of up to a page gives the stack every alignment that it can have. */
const PAGE_BYTES = 4096;

/** Launchers between rounds. `exec` leaves a command nothing of its launcher, so rounds stay independent. */
const idle: Launcher[] = [];

/**
 * One round of process benchmarks. A sample of `n` is `n` processes, one after another: `cpu` and `wall` are their
 * sums in ns, and `peak_memory` is the largest in bytes.
 */
export async function startCommandPair(versions: Sides<Version>, settings: Settings): Promise<Pair<Benchmark>> {
  return new CommandPair(idle.pop() ?? (await startLauncher(versions.candidate)), versions, settings.timeout);
}

class CommandPair implements Pair<Benchmark> {
  private readonly padding = randomInt(PAGE_BYTES);
  private state: "ready" | "sampling" | "over" = "ready";

  constructor(
    private readonly launcher: Launcher,
    private readonly versions: Sides<Version>,
    private readonly timeout: number,
  ) {}

  async open(): Promise<Sides<Outcome>> {
    return noSamples();
  }

  async close(): Promise<Sides<Outcome>> {
    return noSamples();
  }

  /** A side that fails loses its later turns. The other goes on, as whether it can run decides between skip and error. */
  async sample(benchmark: Benchmark, { n, turns }: Batch): Promise<Sides<Outcome>> {
    const commands = commandsFor(benchmark, this.versions, this.padding);
    const outcomes = noSamples();
    for (const side of turns) {
      const outcome = outcomes[side];
      if (outcome.state !== "done") continue;
      const started = performance.now();
      const usage = await this.run(commands[side], n);
      const elapsed = (performance.now() - started) * 1e6;
      if (typeof usage === "string") return bySide(() => ({ state: "lost", error: usage }));
      const error = failureOf(usage, this.timeout);
      if (error) outcomes[side] = { state: "failed", error };
      else outcome.samples.push({ totals: { cpu: usage.cpu, wall: usage.wall, peak_memory: usage.peak }, elapsed });
    }
    return outcomes;
  }

  async stop(): Promise<void> {
    const { state } = this;
    this.state = "over";
    if (state === "ready") idle.push(this.launcher);
    if (state === "sampling") await this.launcher.stop();
  }

  /** What the runs used, or why the pair is lost. */
  private async run(command: Command, n: number): Promise<Usage | string> {
    if (this.state === "over") return "The round was stopped.";
    this.state = "sampling";
    const usage = await this.launcher.run(command, n, this.timeout);
    this.state = usage ? "ready" : "over";
    return usage ?? `The process that launches commands ${await this.launcher.stop()}`;
  }
}

function noSamples(): Sides<Outcome> {
  return bySide(() => ({ state: "done", samples: [] }));
}

function failureOf({ timedOut, signal, exit, output }: Usage, timeout: number): string | undefined {
  if (!timedOut && !signal && !exit) return undefined;
  const tail = new Tail();
  tail.add(output);
  if (timedOut) return tail.after(`The command did not end within ${timeout} s. If it needs longer, raise --timeout.`);
  if (exit) return tail.after(`The command exited with status ${exit}.`);
  const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
  return tail.after(`The command was killed by ${name ?? `signal ${signal}`}.`);
}
