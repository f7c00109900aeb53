import { isPromise, type Steps } from "../steps.ts";
import { asyncLoop, type Call, consume, loop, primeAsyncLoop, primeLoop } from "./loops.ts";
import type { Observer } from "./stopwatch.ts";

/** A benchmark that has been set up. */
export interface Workload {
  /** Makes `n` calls, and has `watch` running during those alone. */
  run(n: number, watch: Observer): Steps;
  tearDown?(): Steps;
  /** A workload that runs the same loop on an empty function. */
  emptied?(): Workload;
  /** Whether `run` also does work that is not timed. */
  hasHooks?: boolean;
  /** A sentence for the report. */
  note?: string;
}

export interface Hooks {
  beforeEach?(): unknown;
  afterEach?(): unknown;
}

/** Calls one function again and again. It awaits the calls only if the first returns a promise, as `await` takes time. */
export class Calls implements Workload {
  private isAsync: boolean | undefined;
  private empty: Calls | undefined;

  /** @param call May be replaced between samples by another closure of the same function. */
  constructor(
    public call: Call,
    private readonly self?: unknown,
  ) {}

  *run(n: number, watch: Observer): Steps {
    const rest = this.isAsync === undefined ? n - (yield* this.first(watch)) : n;
    if (rest === 0) return;
    watch.start();
    if (this.isAsync) yield asyncLoop(this.call, this.self, rest);
    else loop(this.call, this.self, rest);
    watch.stop();
  }

  emptied(): Workload {
    this.empty ??= new Calls(this.isAsync ? async () => {} : () => {});
    return this.empty;
  }

  private *first(watch: Observer): Steps<1> {
    watch.start();
    const result = this.call.call(this.self);
    this.isAsync = isPromise(result);
    consume(yield result);
    watch.stop();
    yield this.isAsync ? primeAsyncLoop() : primeLoop();
    return 1;
  }
}

/** A function with the hooks that run around each of its calls. The hooks are not timed. */
export function calling(call: Call, self?: unknown, { beforeEach, afterEach }: Hooks = {}): Workload {
  const calls = new Calls(call, self);
  if (!beforeEach && !afterEach) return calls;
  return {
    hasHooks: true,
    *run(n, watch) {
      for (let count = 0; count < n; count++) {
        yield beforeEach?.();
        yield* calls.run(1, watch);
        yield afterEach?.();
      }
    },
  };
}
