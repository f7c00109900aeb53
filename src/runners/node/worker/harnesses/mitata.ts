import { definedHere, script } from "../script.ts";
import { drive, isPromise, type Steps } from "../steps.ts";
import { type Call, consume } from "../timing/loops.ts";
import { Calls, type Workload } from "../timing/workload.ts";
import { SECONDS_PER_CALL, statisticsOf } from "./results.ts";

// mitata 1.

type Arguments = Record<string, unknown>;
type Body = (...given: unknown[]) => unknown;

/** What a generator may yield instead of a function. Its numbered fields make the arguments of each call. */
interface Yielded extends Record<number, () => unknown> {
  bench?: Body;
  manual?: Body;
  concurrency?: number;
}

/** Arguments are made ahead, outside the timing, for so many calls at a time. */
const MOST_PREPARED = 1024;

let groupNames: string[] = [];
let registered: B[] = [];

class B {
  private readonly values: Record<string, unknown[]> = {};
  private readonly groups = groupNames;
  private readonly stack = definedHere();

  constructor(
    public _name: string,
    private readonly body: Body,
  ) {}

  name(name: string): this {
    this._name = name;
    return this;
  }

  args(first: string | unknown[] | Record<string, unknown[] | null> | null, values?: unknown[] | null): this {
    const given =
      typeof first === "string" ? { [first]: values } : !first || Array.isArray(first) ? { x: first } : first;
    for (const [name, list] of Object.entries(given)) {
      if (list) this.values[name] = list;
      else delete this.values[name];
    }
    return this;
  }

  range(name: string, from: number, to: number, factor = 8): this {
    return this.args(
      name,
      series(from, to, (value) => value * factor),
    );
  }

  dense_range(name: string, from: number, to: number, step = 1): this {
    return this.args(
      name,
      series(from, to, (value) => value + step),
    );
  }

  gc = (): this => this;
  highlight = (): this => this;
  compact = (): this => this;
  baseline = (): this => this;

  async run(): Promise<object> {
    let combinations: Arguments[] = [{}];
    for (const [name, list] of Object.entries(this.values)) {
      combinations = list.flatMap((value) => combinations.map((others) => ({ ...others, [name]: value })));
    }
    const runs = [];
    for (const args of combinations) {
      const fill = (text: string, [key, value]: [string, unknown]): string => text.replaceAll(`$${key}`, `${value}`);
      const name = Object.entries(args).reduce(fill, this._name);
      const setUp = (): Steps<Workload> => workloadOf(this.body, args);
      await drive(script.offer({ path: [...this.groups, name], stack: this.stack, setUp }));
      runs.push({ name, args, stats: madeUp() });
    }
    return { runs, alias: this._name, args: this.values, kind: "static", group: 0, baseline: false, style: {} };
  }
}

function series(from: number, to: number, next: (value: number) => number): number[] {
  const values = [];
  for (let value = from; value < to; value = next(value)) values.push(value);
  return [...values, to];
}

function* workloadOf(body: Body, args: Arguments): Steps<Workload> {
  const get = (name: string): unknown => args[name];
  if (!body.constructor.name.endsWith("GeneratorFunction"))
    return body.length > 0 ? iterating(body, get) : new Calls(body);
  const generator = body({ get }) as Generator;
  const { value } = (yield generator.next()) as { value?: Yielded | Body };
  const yielded = typeof value === "function" ? { bench: value } : (value ?? {});
  const workload = preparing({ concurrency: args.concurrency as number | undefined, ...yielded });
  return Object.assign(workload, {
    note: "manual" in yielded ? "It reports a duration of its own. Duel times its whole call instead." : undefined,
    *tearDown(): Steps {
      yield generator.next();
    },
  });
}

function preparing(yielded: Yielded): Workload {
  const { bench: body = yielded.manual, concurrency = 1 } = yielded;
  if (!body) throw new TypeError("The generator must yield the function to time.");
  const makers = Array.from({ length: body.length }, (_, index) => yielded[index] as Call);
  let [values, next] = [[] as unknown[], 0];
  const withOne: Call = () => body(values[next++]);
  const withMany: Call = () => body(...makers.map(() => values[next++]));
  const one = [body, withOne][body.length] ?? withMany;
  const several = (): unknown => {
    const results = Array.from({ length: concurrency }, one);
    return isPromise(results[0]) ? Promise.all(results) : results;
  };
  const calls = new Calls(concurrency > 1 ? several : one);
  if (body.length === 0) return calls;
  return {
    hasHooks: true,
    *run(n, watch) {
      for (let left = n; left > 0; left -= MOST_PREPARED) {
        const count = Math.min(left, MOST_PREPARED);
        const length = count * concurrency * makers.length;
        const made = Array.from({ length }, (_, index) => makers[index % makers.length]?.());
        [values, next] = [made.slice(0, makers.length).some(isPromise) ? yield Promise.all(made) : made, 0];
        yield* calls.run(count, watch);
      }
    },
  };
}

/** The body has the loop: `for (const _ of state)`. */
function iterating(body: Body, get: (name: string) => unknown): Workload {
  const [more, done] = [{ done: false }, { done: true }];
  return {
    hasHooks: true,
    *run(n, watch) {
      let left = n + 1;
      const next = (): object => {
        if (left > n) watch.start();
        if (--left > 0) return more;
        watch.stop();
        return done;
      };
      yield body({ get, [Symbol.iterator]: () => ({ next }), [Symbol.asyncIterator]: () => ({ next }) });
      if (left > 0) throw new TypeError("A benchmark that takes an argument must loop over it to the end.");
    },
  };
}

function group(first: string | Body, second?: Body): unknown {
  const outer = groupNames;
  const leave = (): void => {
    groupNames = outer;
  };
  if (typeof first === "string") groupNames = [...outer, first];
  const result = typeof first === "function" ? first() : second?.();
  return isPromise(result) ? result.then(leave) : leave();
}

function bench(first: string | Body, second?: Body): B {
  const added = typeof first === "function" ? new B(first.name || "anonymous", first) : new B(first, second as Body);
  registered.push(added);
  return added;
}

async function run({ filter = /(?:)/ } = {}): Promise<object> {
  const chosen = registered.filter(({ _name }) => filter.test(_name));
  registered = [];
  const benchmarks = [];
  for (const each of chosen) benchmarks.push(await each.run());
  const noop = { fn: madeUp(), iter: madeUp(), fn_gc: madeUp() };
  return { benchmarks, layout: [{ name: null, types: [] }], context: { runtime: "node", cpu: {}, noop } };
}

function measure(body: Body, { args = {} } = {}): Promise<object> {
  const offer = { path: [body.name || "anonymous"], stack: definedHere(), setUp: () => workloadOf(body, args) };
  return Promise.resolve(drive(script.offer(offer))).then(madeUp);
}

const madeUp = (): object => statisticsOf(SECONDS_PER_CALL * 1e9);

export const mitata = {
  ...{ B, bench, run, measure, do_not_optimize: consume, flags: { compact: 1, baseline: 2 } },
  ...{ group, summary: group, compact: group, boxplot: group, barplot: group, lineplot: group },
  // Its helpers for printing results, which nobody reads here.
  $: new Proxy({}, { get: () => String }),
};
