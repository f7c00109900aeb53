import type * as z from "zod";
import { FEWEST_LONG_CALLS, LONG_CALLS, owedCalls, type Pace } from "../../../engine/long-round.ts";
import type { Trace } from "../../../engine/runner.ts";
import { SAMPLE_NS } from "../../../engine/sizing.ts";
import { median } from "../../../stats/spread.ts";
import { type Environment, within } from "../../../system/processes.ts";
import type { Comparison } from "../../comparison.ts";
import type { DefinitionOf } from "../../definition.ts";
import { launchAlone } from "../launch.ts";
import { loadRequest, randomSeed } from "../loading.ts";
import { emptyAnswer, loadAnswer, type Request } from "../protocol.ts";
import { rubyOf } from "../provision/runtime.ts";
import type { Worker } from "../worker-process.ts";
import { callsAnswer, type FollowedFile, finishAnswer, missedAnswer, type Step } from "./protocol.ts";

type Called = z.output<typeof callsAnswer>;

/** A long round meets the rarest cost that it looks for twice. A trace needs it once, so it makes just over half the calls. */
const MANY_CALLS = LONG_CALLS / 2 + 1;

const JIT_OPTION = /(^|\s)--(enable[=-])?[yzmr]?jit\S*/g;
const JIT_VARIABLE = /^RUBY_[YZ]JIT_ENABLE$/;

/** The candidate alone, with hooks on its changed lines. Its methods give undefined for whatever goes wrong. */
export class TracingWorker {
  /** False once the worker has died, hung or been stopped. */
  isAlive = true;
  private worker?: Worker;
  private launching?: Promise<{ env: Environment; release(): Promise<void> }>;
  private stopping?: Promise<void>;

  constructor(private readonly comparison: Comparison) {}

  /** Starts the worker, and says whether it loaded. */
  async load(files: FollowedFile[], rubygems: boolean): Promise<boolean> {
    this.launching = this.launch(rubygems);
    const { env } = await this.launching;
    const version = this.comparison.versions.candidate;
    const request = loadRequest({ ...this.comparison, version }, { env, seed: randomSeed(), describe: false });
    return Boolean((await this.step({ step: "follow", files }, emptyAnswer)) && (await this.ask(request, loadAnswer)));
  }

  /** `ran` has the lines of each file that it was the first to run. There is no `trace` if that would be a guess. */
  async trace({ name, file, apart = false }: DefinitionOf<"ruby">): Promise<{ trace?: Trace; ran?: number[][] }> {
    const start = { name, file, apart, seed: randomSeed(), n: 1, count: 2 };
    const first = await this.step({ step: "start", ...start }, callsAnswer);
    const called = first && (await this.goOn({ ...first, samples: first.samples.slice(1) }));
    const { ran, unseen } = (await this.step({ step: "finish" }, finishAnswer)) ?? {};
    if (!called || !ran || (unseen && !called.complete)) return { ran };
    return {
      ran,
      trace: { reached: called.reached, samples: called.reached ? [] : called.samples, waited: called.waited },
    };
  }

  async missed(): Promise<(number[] | null)[] | undefined> {
    return (await this.step({ step: "missed" }, missedAnswer))?.missed;
  }

  async stop(): Promise<void> {
    this.isAlive = false;
    this.stopping ??= this.launching?.then(({ release }) => release()).catch(() => {});
    await this.stopping;
  }

  private async launch(rubygems: boolean): Promise<{ env: Environment; release(): Promise<void> }> {
    const { versions, prepareWorker, settings } = this.comparison;
    const prepared = await prepareWorker("candidate");
    const env = { ...versions.candidate.env, ...prepared.env };
    const ruby = rubyOf(versions.candidate);
    const { workers: worker, kill } = launchAlone({ ruby, env: withoutJit(env), rubygems, steadyMalloc: true });
    this.worker = worker;
    const release = async (): Promise<void> => {
      await worker.dismiss(settings.timeout);
      await kill();
      await prepared.stop();
    };
    return { env, release };
  }

  /** Makes as many calls as their pace allows. One call may be slow by chance, so the pace of twenty can overrule it. */
  private async goOn(second: Called): Promise<Called | undefined> {
    const owed = callsOwed(second);
    if (owed === 0) return second;
    const sample = (n: number, calls: number): Promise<Called | undefined> =>
      this.step({ step: "sample", n, count: Math.ceil(calls / n) }, callsAnswer);
    const few = owed < LONG_CALLS ? await sample(1, FEWEST_LONG_CALLS) : second;
    if (!few || callsOwed(few) < LONG_CALLS) return few;
    // Samples are no longer than a round's, so a cost that a round's few samples could miss stands out among them.
    return sample(Math.min(Math.floor(SAMPLE_NS / paceOf(few).length) || 1, FEWEST_LONG_CALLS), MANY_CALLS);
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

function callsOwed(called: Called): number {
  return called.complete ? 0 : owedCalls(paceOf(called));
}

/** @param called Samples of one call each. */
function paceOf({ samples }: Called): Pace {
  const length = median(samples.map(({ totals, collecting = 0 }) => Math.max(1, (totals.wall ?? 0) - collecting)));
  const elapsed = median(samples.map(({ elapsed, collecting = 0 }) => Math.max(1, elapsed - collecting)));
  return { n: 1, length, elapsed };
}

/** Setting a hook makes a JIT discard its code, and the time it takes to compile again would look like a rare cost. */
function withoutJit(env: Environment): Environment {
  const others = Object.fromEntries(Object.entries(env).filter(([name]) => !JIT_VARIABLE.test(name)));
  return { ...others, ...(env.RUBYOPT && { RUBYOPT: env.RUBYOPT.replace(JIT_OPTION, "") }) };
}
