import type { Batch, Pair, Reply } from "../../engine/runner.ts";
import { bySide, otherSide, type Side, type Sides } from "../../sides.ts";
import type { Comparison } from "../comparison.ts";
import { inRandomOrder, launchApart, type StartWorker, workerStarter } from "../workers/launch.ts";
import type { WorkerPair } from "../workers/pair.ts";
import { PairLoader } from "../workers/pair-loader.ts";
import { emptyAnswer, loadAnswer } from "../workers/protocol.ts";
import type { Built } from "./builder.ts";
import type { GoBenchmark } from "./discovery.ts";
import type { Layout, Layouts, Use } from "./layouts.ts";
import { collectorFor } from "./pace.ts";
import { loadRequest, paceRequest, workerOf } from "./protocol.ts";

const ONE_LAYOUT =
  "Its machine code changed, and Go can link it with other layouts only from 1.23 on. Layout alone can move a timing by several percent.";

/** How the worker's answer starts if it has no benchmark of that name. */
const UNDEFINED = "It is not defined";

/** Stands in for a side that has no binary. It ends at once, so the other worker goes on alone. */
const NO_WORKER = workerStarter(["/bin/sh", "-c", ""], "/", {});

interface Running {
  layout: Layout;
  workers: WorkerPair;
  /** Says why a side lacks a benchmark, if its build is the reason for this error. */
  lacks: Sides<(error: string) => string | undefined>;
}

/** The two test binaries of whichever package's benchmark is open. */
export class GoPair implements Pair<GoBenchmark> {
  private running?: Promise<Running>;
  private opened?: GoBenchmark;
  private isStopped = false;

  /** @param core The core on which both sides sample, unless a benchmark needs all of them. */
  constructor(
    private readonly comparison: Comparison,
    private readonly layoutsOf: (name: string) => Layouts,
    private readonly core: number,
    private readonly use: Use,
  ) {}

  async open(benchmark: GoBenchmark): Promise<Sides<Reply>> {
    if (benchmark !== this.opened) await this.arrangeFor(benchmark);
    if (!this.running) return bySide(() => ({ state: "lost", error: "The run was stopped." }));
    const { workers, lacks } = await this.running;
    await workers.exchange(() => paceRequest(benchmark), emptyAnswer);
    const replies = await workers.open({ ...benchmark, name: benchmark.goName });
    return bySide((side) => {
      const reply = replies[side];
      const error = reply.state !== "done" && lacks[side](reply.error);
      return error ? { state: "failed", error, raised: true } : withBlame(reply);
    });
  }

  async sample(benchmark: GoBenchmark, batch: Batch): Promise<Sides<Reply>> {
    const collector = batch.collector === "held" ? collectorFor(benchmark.pace, batch.n) : batch.collector;
    const replies = await (await this.workers()).sample(benchmark, { ...batch, collector });
    const { candidate } = replies;
    if (benchmark.hasOneLayout && candidate.state === "done")
      for (const it of candidate.samples) it.notes = [ONE_LAYOUT];
    return bySide((side) => withBlame(replies[side]));
  }

  /** A benchmark stays as it is until the next is opened, as that may share its parent. */
  async close(): Promise<Sides<Reply>> {
    return bySide(() => ({ state: "done", samples: [] }));
  }

  async profile(request: object): Promise<Sides<unknown>> {
    return (await this.workers()).profile(request);
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await this.stopWorkers();
  }

  private async workers(): Promise<WorkerPair> {
    if (!this.running) throw new Error("No Go benchmark is open.");
    return (await this.running).workers;
  }

  private async stopWorkers(): Promise<void> {
    await (await this.running?.catch(() => undefined))?.workers.stop();
  }

  private async arrangeFor(benchmark: GoBenchmark): Promise<void> {
    const layouts = this.layoutsOf(benchmark.package);
    const current = this.opened?.package === benchmark.package ? (await this.running)?.layout : undefined;
    const layout = await layouts.claim(benchmark.name, this.use, current);
    this.opened = benchmark;
    if (layout === current) return;
    await this.stopWorkers();
    const built = await layout.built;
    if (!this.isStopped) this.running = this.launch(layout, built, layouts);
  }

  private async launch(layout: Layout, built: Sides<Built>, { builders }: Layouts): Promise<Running> {
    const loader = new PairLoader(this.comparison, () => () => {});
    const { pair } = await loader.load({ core: this.core }, loadAnswer, (envs) => {
      const starter = (side: Side): StartWorker => {
        const own = built[side];
        return own.state === "built" ? workerOf(own.path, builders[side], envs[side]) : NO_WORKER;
      };
      const launched = inRandomOrder((first) => launchApart(starter(first), starter(otherSide(first))));
      return { ...launched, request: () => loadRequest(this.comparison.settings.timeout) };
    });
    const lacks = bySide((side) => (error: string) => {
      const own = built[side];
      if (own.state === "built") return error.startsWith(UNDEFINED) ? builders[side].omission : undefined;
      return own.state === "failed" ? own.error : "Build constraints leave out its package.";
    });
    return { layout, workers: pair, lacks };
  }
}

/** A panic in another goroutine ends the process, as log.Fatal does. Both are the project's own doing. */
function withBlame(reply: Reply): Reply {
  return reply.state === "lost" && "hung" in reply && !reply.hung ? { ...reply, raised: true } : reply;
}
