import type { Steps } from "../steps.ts";
import type { Call } from "../timing/loops.ts";
import { Calls, type Workload } from "../timing/workload.ts";

type Part = string | ((this: unknown, ...given: unknown[]) => unknown);

/** What a benchmark of benchmark.js runs. `setup` and `teardown` go around each sample. */
export interface Parts {
  fn: Part;
  setup?: Part;
  teardown?: Part;
  defer: boolean;
  /** The calls in the sample, which `setup` may read. */
  count: number;
}

/** Runs `setup`, and gives the functions that are to follow it. */
type Scope = (this: unknown) => { fn: Exclude<Part, string>; teardown(this: unknown): unknown };

/**
 * benchmark.js pastes the source of the three parts into one function, so that `fn` sees the variables of `setup`. That
 * fails if they use the script's own variables. Then it calls them as they are, and so does this.
 */
export function* workloadOf(parts: Parts): Steps<Workload> {
  const { fn, setup, teardown } = parts;
  if (typeof fn === "function" && !setup && !teardown) return inScope(parts, () => ({ fn, teardown() {} }));
  try {
    const pasted = inScope(parts, paste(parts, typeof fn === "function" && /^[^(]*\(([^),]*)/.exec(String(fn))?.[1]));
    yield* pasted.run(1, { start() {}, stop() {} });
    return pasted;
  } catch (error) {
    if (typeof fn === "string") throw error;
    const functionOf = (part: Part = ""): Call => (typeof part === "string" ? (new Function(part) as Call) : part);
    const [before, after] = [functionOf(setup), functionOf(teardown)];
    return inScope(parts, function () {
      before.call(this);
      return { fn, teardown: after };
    });
  }
}

function paste({ fn, setup, teardown }: Parts, parameter: string | false | undefined): Scope {
  const source = `const global = globalThis; ${bodyOf(setup)}
    ;return { fn(${parameter || "deferred"}) { ${bodyOf(fn)}\n}, teardown() { ${bodyOf(teardown)}\n} };`;
  return new Function(source) as Scope;
}

function bodyOf(part: Part = ""): string {
  if (typeof part === "string") return part;
  const body = /^[^{]*\{([\s\S]*)\}\s*$/.exec(String(part))?.[1];
  if (body === undefined) throw new Error("An arrow function without braces cannot be pasted.");
  return body;
}

function inScope(parts: Parts, scope: Scope): Workload {
  const calls = new Calls(() => {}, parts);
  return {
    hasHooks: Boolean(parts.setup || parts.teardown),
    *run(n, watch) {
      parts.count = n;
      const { fn, teardown } = scope.call(parts);
      calls.call = parts.defer ? deferring(fn, parts) : fn;
      yield* calls.run(n, watch);
      teardown.call(parts);
    },
    emptied: () => calls.emptied(),
  };
}

function deferring(fn: Exclude<Part, string>, benchmark: Parts): Call {
  return () =>
    new Promise<void>((resolve) => {
      const deferred = { benchmark, resolve: () => resolve() };
      fn.call(deferred, deferred);
    });
}
