import { realpathSync } from "node:fs";
import { join } from "node:path";
import type * as z from "zod";
import { FEWEST_LONG_CALLS, LONG_CALLS, owedCalls, type Pace } from "../../../engine/long-round.ts";
import type { Trace } from "../../../engine/runner.ts";
import { SAMPLE_NS } from "../../../engine/sizing.ts";
import type { ChangedSource } from "../../../reach/changed-code.ts";
import { median } from "../../../stats/spread.ts";
import { within } from "../../../system/processes.ts";
import type { Comparison } from "../../comparison.ts";
import type { Definition } from "../../definition.ts";
import type { Unloaded } from "../lone-worker.ts";
import { emptyAnswer, loadAnswer, type Request, randomSeed } from "../protocol.ts";
import type { FollowableFiles, Tracing } from "../workers.ts";
import type { Follower, Following, Missed } from "./following.ts";
import { callsAnswer, type FollowedFile, finishAnswer, missedAnswer, type Step } from "./protocol.ts";

type Called = z.output<typeof callsAnswer>;

/** A long round meets the rarest cost that it looks for twice. A trace needs it once, so it makes just over half the calls. */
const MANY_CALLS = LONG_CALLS / 2 + 1;

/** Follows lines in workers that answer the steps of `protocol.ts`. */
export function followingInWorkers(comparison: Comparison, tracing: Tracing): Following<Definition> {
  const { root } = comparison.versions.candidate;
  return {
    canFollow: tracing.canFollow,
    // A file that is loaded apart needs a worker to itself.
    groupOf: (benchmark) => (isApart(benchmark) ? benchmark.file : null),
    follower: (followed) => {
      const files = followed.map((source) => followedFile(source, root, tracing));
      return new TracingWorker(comparison, tracing, files);
    },
  };
}

export function followedFile(source: ChangedSource, root: string, files: FollowableFiles): FollowedFile {
  return { path: realpathSync(join(root, source.file)), lines: source.lines, ...files.detailsOf?.(source) };
}

/** Its methods give undefined for whatever goes wrong. */
class TracingWorker implements Follower<Definition> {
  isAlive = true;
  private worker?: Unloaded["worker"];
  private launching?: Promise<Unloaded>;
  private stopping?: Promise<void>;

  constructor(
    private readonly comparison: Comparison,
    private readonly tracing: Tracing,
    private readonly files: FollowedFile[],
  ) {}

  async load(): Promise<boolean> {
    const { tracing, files } = this;
    this.launching = tracing.launch();
    const { worker, request } = await this.launching;
    this.worker = worker;
    return Boolean(
      (await this.step({ step: "follow", files }, emptyAnswer)) && (await this.ask(request(false), loadAnswer)),
    );
  }

  async trace(benchmark: Definition): Promise<{ trace?: Trace; ran?: number[][] }> {
    const start = {
      name: benchmark.name,
      file: benchmark.file,
      apart: isApart(benchmark),
      seed: randomSeed(),
      n: 1,
      count: 2,
    };
    const first = await this.step({ step: "start", ...start }, callsAnswer);
    const called = first && (await this.goOn(first));
    const { ran, reached, unseen } = (await this.step({ step: "finish" }, finishAnswer)) ?? {};
    if (!ran || (unseen && !called?.complete)) return { ran };
    if (reached) return { ran, trace: { reached, samples: [], calls: called?.calls ?? 1 } };
    return { ran, trace: called && { ...called, reached: false } };
  }

  async missed(): Promise<Missed | undefined> {
    return (await this.step({ step: "missed" }, missedAnswer))?.missed;
  }

  async stop(): Promise<void> {
    this.isAlive = false;
    this.stopping ??= this.launching?.then(({ stop }) => stop()).catch(() => {});
    await this.stopping;
  }

  /** Makes as many more calls as their pace allows. The first two may be slow by chance, so twenty can overrule them. */
  private async goOn(first: Called): Promise<Called | undefined> {
    if (first.complete) return first;
    const quicker = paceOf(first.samples.toSorted((one, other) => one.elapsed - other.elapsed).slice(0, 1));
    const owed = owedCalls(quicker);
    if (owed === 0) return { ...first, samples: first.samples.slice(1) };
    const few = owed < LONG_CALLS ? await this.sample(1, FEWEST_LONG_CALLS) : first;
    if (!few || few.complete) return few;
    const n = await this.sizeForMany(few === first ? quicker : paceOf(few.samples));
    return n ? this.sample(n, MANY_CALLS) : few;
  }

  /** The calls in each sample, if there is time for many calls. */
  private async sizeForMany(pace: Pace): Promise<number | undefined> {
    // Samples are no longer than a round's, so a cost that a round's few samples could miss stands out among them.
    if (owedCalls(pace) === LONG_CALLS) return Math.min(Math.floor(SAMPLE_NS / pace.length) || 1, FEWEST_LONG_CALLS);
    if (owedCalls({ ...pace, elapsed: pace.length }) < LONG_CALLS) return undefined;
    // The time goes to hooks or metrics. If they run only once a sample, larger samples make the calls affordable.
    const n = Math.ceil(MANY_CALLS / FEWEST_LONG_CALLS);
    const [larger] = (await this.sample(n, n))?.samples ?? [];
    const elapsed = larger && Math.max(1, (larger.elapsed - pace.elapsed) / (n - 1));
    return elapsed && owedCalls({ ...pace, elapsed }) === LONG_CALLS ? n : undefined;
  }

  /** One more sample comes first and is left out. It finds the processor's caches cold, which would look like a rare cost. */
  private async sample(n: number, calls: number): Promise<Called | undefined> {
    const called = await this.step({ step: "sample", n, count: 1 + Math.ceil(calls / n) }, callsAnswer);
    return called && { ...called, samples: called.samples.slice(1) };
  }

  private step<Body>(request: Step, body: z.ZodType<Body>): Promise<Body | undefined> {
    return this.ask({ op: "trace", request }, body);
  }

  private async ask<Body>(request: Request, body: z.ZodType<Body>): Promise<Body | undefined> {
    const { settings, deadline } = this.comparison;
    const seconds = Math.min(settings.timeout, (deadline - performance.now()) / 1000);
    const answer =
      this.isAlive && this.worker && seconds > 0 && (await within(seconds, this.worker.ask(request, body)));
    if (!answer || answer.state === "lost") this.isAlive = false;
    return answer && answer.state === "done" ? answer.body : undefined;
  }
}

function isApart(benchmark: Definition): boolean {
  return "apart" in benchmark && benchmark.apart === true;
}

/** @param samples Of one call each. */
function paceOf(samples: Called["samples"]): Pace {
  const typical = (read: (sample: Called["samples"][number]) => number | null | undefined): number =>
    median(samples.map((sample) => Math.max(1, (read(sample) ?? 0) - (sample.collecting ?? 0))));
  return {
    n: 1,
    length: typical(({ totals }) => totals.wall),
    elapsed: typical(({ elapsed }) => elapsed),
    cpu: typical(({ totals }) => totals.cpu),
  };
}
