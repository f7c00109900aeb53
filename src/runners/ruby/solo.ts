import type { Batch, Reply } from "../../engine/runner.ts";
import type { Comparison } from "../comparison.ts";
import type { DefinitionOf } from "../definition.ts";
import type { Found, Solo } from "../runner.ts";
import { foundIn } from "./found.ts";
import { candidateLoaded, randomSeed } from "./loading.ts";
import { type LoneWorker, startLoneWorker } from "./lone-worker.ts";
import { replyOf } from "./pair.ts";
import { emptyAnswer, type Request, samplesAnswer } from "./protocol.ts";

type Block = DefinitionOf<"ruby">;

/** One worker of the candidate, which both finds the benchmarks and runs them. */
export class RubySolo implements Solo<Block> {
  private starting?: Promise<LoneWorker>;

  constructor(private readonly comparison: Comparison) {}

  async find(): Promise<Found> {
    return foundIn(this.comparison.suite.needsRuby ? candidateLoaded((await this.worker()).loaded) : undefined);
  }

  async open({ name, file }: Block): Promise<Reply> {
    const { loaded } = await this.worker();
    if (loaded.state !== "done") return { state: "lost", error: `A new worker did not load. ${loaded.error}` };
    return this.take({ op: "open", name, file, seed: randomSeed(), peak: false, turns: [true], collector: "on" });
  }

  sample(_benchmark: Block, batch: Omit<Batch, "turns">): Promise<Reply> {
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
    this.starting ??= startLoneWorker({ ...this.comparison, version: this.comparison.versions.candidate });
    return this.starting;
  }

  private async take(request: Request): Promise<Reply> {
    const answer = await (await this.worker()).ask(request, samplesAnswer);
    return answer.state === "done" ? { state: "done", samples: answer.body.samples } : replyOf(answer);
  }
}
