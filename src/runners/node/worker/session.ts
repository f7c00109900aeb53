import { join } from "node:path";
import { describeError, lineIn } from "./errors.ts";
import { project } from "./project.ts";
import type { Project, SampleRequest } from "./protocol.ts";
import { type Offer, script } from "./script.ts";
import type { Steps } from "./steps.ts";
import { type Measured, measure } from "./timing/measure.ts";
import { type Observer, type Sample, Stopwatch } from "./timing/stopwatch.ts";
import type { Workload } from "./timing/workload.ts";

/** One benchmark file in this worker, and the one benchmark of it that is open. */
export class Session {
  private current: { offer: Offer; workload: Workload } | undefined;

  get root(): string {
    return project.root;
  }

  load({ root, cache, vitest }: Project): void {
    Object.assign(project, { root, cache, vitest });
  }

  /** Runs the file to its end, and calls none of its benchmarks. */
  *list(file: string): Steps<{ benchmarks: { name: string; line: number | null }[]; failure?: string }> {
    const arrival = yield* script.advance(file);
    const path = join(this.root, file);
    const benchmarks = [...script.offered].map(([name, { stack }]) => ({ name, line: lineIn(path, stack) }));
    if (arrival.state !== "ended" || arrival.error === undefined) return { benchmarks };
    const notes = [
      script.hasResults && "This came after a run of its benchmarks, for which Duel gives the file made-up results.",
      project.settings?.unread && `Its vitest configuration could not be read either: ${project.settings.unread}`,
    ];
    return { benchmarks, failure: [describeError(arrival.error), ...notes.filter(Boolean)].join("\n") };
  }

  /** Runs the file up to the benchmark, and sets that up. After `close`, a later one of the file may be opened. */
  *open({ name, file }: { name: string; file: string | null }): Steps {
    const arrival = yield* script.advance(file ?? "", name);
    if (arrival.state === "ended") {
      throw arrival.error ?? new Error(`${file} did not define this benchmark. A name must be the same in every run.`);
    }
    this.current = { offer: arrival.offer, workload: yield* arrival.offer.setUp() };
  }

  /** Makes `n` calls. The observer is told as each timed stretch starts and stops, so hooks are outside those. */
  *sample(n: number, { observer }: { observer?: Observer } = {}): Steps<Sample> {
    yield* this.letEventsRun();
    return yield* new Stopwatch(observer).time(this.opened.workload, n);
  }

  /** Takes a sample for the engine, with all that it needs to know of the JIT and the garbage collector. */
  *measure(request: SampleRequest): Steps<Measured> {
    yield* this.letEventsRun();
    return yield* measure(this.opened.workload, request);
  }

  *close(): Steps {
    const workload = this.current?.workload;
    this.current = undefined;
    if (workload?.tearDown) yield* workload.tearDown();
  }

  private get opened(): { offer: Offer; workload: Workload } {
    if (!this.current) throw new Error("No benchmark is open.");
    return this.current;
  }

  /** Timers and promises that earlier calls left behind would otherwise pile up. */
  private *letEventsRun(): Steps {
    if (!this.opened.offer.blocking) yield new Promise(nextTurn);
  }
}

// A benchmark may replace the global with a fake timer.
const nextTurn = setImmediate;
