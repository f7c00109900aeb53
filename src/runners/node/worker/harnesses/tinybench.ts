import { definedHere, script } from "../script.ts";
import { drive, type Steps } from "../steps.ts";
import type { Call } from "../timing/loops.ts";
import { calling, type Hooks, type Workload } from "../timing/workload.ts";
import { SECONDS_PER_CALL, statisticsOf } from "./results.ts";

// tinybench 2 to 6. vitest's benchmarks are its tasks too.

type TaskHook = (this: Task, mode: "run") => unknown;
type BenchHook = (task: Task, mode: "run") => unknown;

export type TaskOptions = Partial<Record<"beforeAll" | "beforeEach" | "afterEach" | "afterAll", TaskHook>>;

export interface BenchOptions {
  name?: string;
  setup?: BenchHook;
  teardown?: BenchHook;
}

const OWN_DURATION = "It reports a duration of its own. Duel times its whole call instead.";

/** The fields of every version. */
export function taskResult(): object {
  const [period, hz] = [SECONDS_PER_CALL * 1000, 1 / SECONDS_PER_CALL];
  return {
    ...statisticsOf(period),
    ...{ state: "completed", aborted: false, hz, period, totalTime: 2 * period },
    ...{ latency: statisticsOf(period), throughput: statisticsOf(hz) },
    ...{ runtime: "node", runtimeVersion: process.versions.node },
  };
}

export class Task extends EventTarget {
  result: object | undefined;
  runs = 0;
  readonly stack = definedHere();

  constructor(
    readonly bench: Bench,
    readonly name: string,
    readonly fn: Call,
    readonly opts: TaskOptions = {},
  ) {
    super();
  }

  async run(): Promise<this> {
    await drive(this.offer(false));
    return this;
  }

  runSync(): this {
    drive(this.offer(true));
    return this;
  }

  async warmup(): Promise<void> {}

  warmupSync(): void {}

  reset(): void {
    this.result = undefined;
  }

  *offer(blocking: boolean): Steps {
    const { bench, name, stack } = this;
    // A task that is run again, as after a run for warming up, is still one benchmark.
    if (this.runs === 0)
      yield* script.offer({ path: [bench.name ?? "", name], stack, blocking, setUp: () => this.setUp() });
    this.result = taskResult();
    this.runs = 2;
    for (const type of ["start", "cycle", "complete"]) announce(this, type, this);
    announce(bench, "cycle", this);
  }

  /** @param around Hooks that run outside the task's own. */
  *setUp(around: Hooks = {}): Steps<Workload> {
    const { bench, fn, opts } = this;
    const inTurn = (...hooks: (TaskHook | undefined)[]): (() => unknown) | undefined => {
      const given = hooks.flatMap((hook) => hook?.bind(this, "run") ?? []);
      return given.length > 1 ? () => drive(callAll(given)) : given[0];
    };
    yield bench.opts.setup?.(this, "run");
    yield opts.beforeAll?.call(this, "run");
    const beforeEach = inTurn(around.beforeEach, opts.beforeEach);
    const afterEach = inTurn(opts.afterEach, around.afterEach);
    return Object.assign(calling(fn, this, { beforeEach, afterEach }), {
      tearDown: () => callAll([() => opts.afterAll?.call(this, "run"), () => bench.opts.teardown?.(this, "run")]),
      note: String(fn).includes("overriddenDuration") ? OWN_DURATION : undefined,
    });
  }
}

export class Bench extends EventTarget {
  readonly name: string | undefined;
  readonly runtime = "node";
  readonly runtimeVersion = process.versions.node;
  private readonly byName = new Map<string, Task>();

  constructor(readonly opts: BenchOptions = {}) {
    super();
    Object.assign(this, opts);
    this.name = opts.name;
  }

  get tasks(): Task[] {
    return [...this.byName.values()];
  }

  get results(): (object | undefined)[] {
    return this.tasks.map(({ result }) => result);
  }

  get todos(): Task[] {
    return [];
  }

  add(name: string, fn: Call, options?: TaskOptions): this {
    const task = new Task(this, name, fn, options);
    this.byName.set(name, task);
    announce(this, "add", task);
    return this;
  }

  todo(): this {
    return this;
  }

  getTask(name: string): Task | undefined {
    return this.byName.get(name);
  }

  remove(name: string): this {
    this.byName.delete(name);
    return this;
  }

  reset(): void {
    for (const task of this.tasks) task.reset();
  }

  async run(): Promise<Task[]> {
    return drive(this.offerAll(false));
  }

  runConcurrently(): Promise<Task[]> {
    return this.run();
  }

  runSync(): Task[] {
    return drive(this.offerAll(true)) as Task[];
  }

  async warmup(): Promise<void> {}

  async warmupConcurrently(): Promise<void> {}

  table(convert = (task: Task): object => ({ "Task name": task.name })): object[] {
    return this.tasks.map((task) => convert(task));
  }

  private *offerAll(blocking: boolean): Steps<Task[]> {
    announce(this, "start");
    for (const task of this.tasks) yield* task.offer(blocking);
    announce(this, "complete");
    return this.tasks;
  }
}

export function* callAll(hooks: (() => unknown)[]): Steps {
  for (const hook of hooks) yield hook();
}

function announce(target: EventTarget, type: string, task?: Task): void {
  target.dispatchEvent(Object.assign(new Event(type), { task }));
}

const now = (): number => performance.now();
const clock = { fn: now, fromMs: Number, toMs: Number, name: "performanceNow" };

export const tinybench = {
  ...{ Bench, Task, now, hrtimeNow: now, hrtimeNowTimestampProvider: clock, performanceNowTimestampProvider: clock },
  nToMs: (ns: number): number => Number(ns) / 1e6,
  mToNs: (ms: number): number => Number(ms) * 1e6,
  formatNumber: (value: number): string => String(value),
};
