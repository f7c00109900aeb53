import { definedHere, script } from "../script.ts";
import { drive, type Steps } from "../steps.ts";
import { type Parts, workloadOf } from "./benchmark-js-scope.ts";
import { SECONDS_PER_CALL, statisticsOf } from "./results.ts";

// benchmark.js 2. Its constructors also work without `new`, and its suites are lists.

type Options = Record<string, unknown>;
type Listener = (this: unknown, event: object) => unknown;

const isOptions = (value: unknown): value is Options => typeof value === "object" && value !== null;

class Emitter {
  name: string | undefined;
  options: Options = {};
  running = false;
  aborted = false;
  private events: Record<string, Listener[]> = {};

  on(types: string, listener: Listener): this {
    for (const type of types.split(" ")) this.listeners(type).push(listener);
    return this;
  }

  off(types?: string, listener?: Listener): this {
    for (const type of types?.split(" ") ?? Object.keys(this.events)) {
      this.events[type] = this.listeners(type).filter((other) => listener && other !== listener);
    }
    return this;
  }

  listeners(type: string): Listener[] {
    this.events[type] ??= [];
    return this.events[type];
  }

  emit(type: string, target: Emitter = this): void {
    for (const listener of this.listeners(type)) listener.call(this, { type, target, currentTarget: this });
  }

  abort(): this {
    return this;
  }

  reset(): this {
    return this;
  }

  protected configure(options: Options): void {
    this.options = options;
    for (const [key, value] of Object.entries(options)) {
      if (value == null) continue;
      if (!/^on[A-Z]/.test(key)) Object.assign(this, { [key]: value });
      else for (const name of key.split(" ")) this.on(name.slice(2).toLowerCase(), value as Listener);
    }
  }

  /** An asynchronous run starts after the script's own code has returned. */
  protected play(steps: (blocking: boolean) => Steps, isAsync: unknown): this {
    if (isAsync) setImmediate(() => drive(steps(false)));
    else drive(steps(true));
    return this;
  }
}

let lastId = 0;

class Case extends Emitter implements Parts {
  static options: Options = {};
  id = ++lastId;
  fn: Parts["fn"] = "";
  defer = false;
  async = false;
  cycles = 0;
  count = 0;
  hz = 0;
  stats = statisticsOf(SECONDS_PER_CALL);
  times = { cycle: 0, elapsed: 0, period: SECONDS_PER_CALL, timeStamp: 0 };
  private readonly stack = definedHere();

  /** Takes a name, a function and options, in that order. Any of them may be left out. */
  constructor(...given: unknown[]) {
    super();
    const [name, fn] =
      typeof given[0] === "function" ? [undefined, given[0]] : given.map((it) => (isOptions(it) ? undefined : it));
    this.configure({ ...Case.options, name, fn, ...given.find(isOptions) });
  }

  run(options?: Options): this {
    return this.play((blocking) => this.offer([], blocking), this.defer || (options?.async ?? this.async));
  }

  clone(options?: Options): Case {
    return new Case({ ...this.options, ...options });
  }

  compare(): number {
    return 0;
  }

  override toString(): string {
    return `${this.name} x ${this.hz} ops/sec`;
  }

  *offer(groups: string[], blocking: boolean): Steps {
    const path = [...groups, String(this.name ?? `<Test #${this.id}>`)];
    // A listener often prepares what its benchmark needs.
    this.emit("start");
    if (this.cycles === 0) yield* script.offer({ path, stack: this.stack, blocking, setUp: () => workloadOf(this) });
    Object.assign(this, { cycles: 1, count: 1, hz: 1 / SECONDS_PER_CALL });
    this.emit("cycle");
    this.emit("complete");
  }
}

class Suite extends Emitter {
  static options: Options = {};
  length = 0;

  constructor(...given: unknown[]) {
    super();
    this.configure({ ...Suite.options, name: given.find((it) => typeof it === "string"), ...given.find(isOptions) });
  }

  add(...given: unknown[]): this {
    const added = new Case(...given);
    this.emit("add", added);
    Array.prototype.push.call(this, added);
    return this;
  }

  run(options?: Options): this {
    const cases = casesOf(this);
    const isAsync = cases.some((it) => it.defer || (options?.async ?? it.async));
    return this.play((blocking) => this.offerAll(cases, blocking), isAsync);
  }

  filter(test: Parameters<typeof filter>[1]): Suite {
    const filtered = new Suite(this.options);
    Array.prototype.push.apply(filtered, filter(this, test));
    return filtered;
  }

  clone(options?: Options): Suite {
    const copy = new Suite({ ...this.options, ...options });
    for (const { options } of casesOf(this)) copy.add(options);
    return copy;
  }

  map(pick: string | ((it: Case) => unknown)): unknown[] {
    return casesOf(this).map(typeof pick === "string" ? (it) => it[pick as keyof Case] : pick);
  }

  private *offerAll(cases: Case[], blocking: boolean): Steps {
    this.emit("start", cases[0]);
    for (const each of cases) {
      yield* each.offer([this.name ?? ""], blocking);
      this.emit("cycle", each);
    }
    this.emit("complete", cases.at(-1));
  }
}

const LIST_METHODS = "forEach indexOf join pop push reduce reverse shift slice sort splice unshift".split(" ");
for (const name of LIST_METHODS) Reflect.set(Suite.prototype, name, Reflect.get(Array.prototype, name));
Object.assign(Suite.prototype, { each: Array.prototype.forEach, pluck: Suite.prototype.map });

const casesOf = (list: { length: number }): Case[] => Array.from(list);

/** A word such as "fastest" keeps them all, since their made-up results are equal. */
function filter(list: { length: number }, test: string | ((it: Case) => unknown)): Case[] {
  return casesOf(list).filter(typeof test === "string" ? Boolean : test);
}

function callable<Class extends new (...given: unknown[]) => object>(target: Class): Class {
  return new Proxy(target, { apply: (_, _self, given) => new target(...given) });
}

export const Benchmark: object = callable(Case);

Object.assign(Benchmark, {
  ...{ Benchmark, Suite: callable(Suite), version: "2.1.4", support: {}, filter },
  platform: { name: "Node.js", description: `Node.js ${process.versions.node}`, toString: () => "Node.js" },
  formatNumber: (value: unknown): string => String(value),
  runInContext: (): object => Benchmark,
  invoke: (list: Case[], how: string | { name: string; args?: Options }): unknown[] =>
    casesOf(list).map((it) => Reflect.get(it, typeof how === "string" ? how : how.name).call(it, Object(how).args)),
});
