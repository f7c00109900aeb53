import type { Batch, Reply } from "../../engine/runner.ts";
import type { Definition } from "../definition.ts";
import type { Found, Solo } from "../runner.ts";
import { foundIn } from "./found.ts";
import { candidateLoaded } from "./loading.ts";
import { type LoneWorker, loadLone } from "./lone-worker.ts";
import { emptyAnswer, type Request, randomSeed, samplesAnswer } from "./protocol.ts";
import { replyOf } from "./worker.ts";
import type { Workers } from "./workers.ts";

/** One worker of the candidate, which both finds the benchmarks and runs them. */
export class WorkerSolo implements Solo {
  private starting?: Promise<LoneWorker>;

  constructor(
    private readonly workers: Workers,
    private readonly timeout: number,
  ) {}

  async find(): Promise<Found> {
    const { kind, isNeeded } = this.workers;
    return foundIn(kind, isNeeded ? candidateLoaded((await this.worker()).loaded) : undefined);
  }

  async open({ name, file }: Definition): Promise<Reply> {
    const { loaded } = await this.worker();
    if (loaded.state !== "done") return { state: "lost", error: `A new worker did not load. ${loaded.error}` };
    return this.take({ op: "open", name, file, seed: randomSeed(), peak: false, turns: [true], collector: "on" });
  }

  sample(_benchmark: Definition, batch: Omit<Batch, "turns">): Promise<Reply> {
    return this.take({ op: "sample", discarded: 0, exact: "count", ...batch, core: null, turns: [true] });
  }

  async close(): Promise<Reply> {
    const answer = await (await this.worker()).ask({ op: "close" }, emptyAnswer);
    return answer.state === "done" ? { state: "done", samples: [] } : replyOf(answer);
  }

  async stop(): Promise<void> {
    const { starting } = this;
    this.starting = undefined;
    await (await starting?.catch(() => undefined))?.stop();
  }

  private worker(): Promise<LoneWorker> {
    this.starting ??= this.workers.launchLone().then((unloaded) => loadLone(unloaded, this.timeout));
    return this.starting;
  }

  private async take(request: Request): Promise<Reply> {
    const answer = await (await this.worker()).ask(request, samplesAnswer);
    return answer.state === "done" ? { state: "done", samples: answer.body.samples } : replyOf(answer);
  }
}
