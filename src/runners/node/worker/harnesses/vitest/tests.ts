import { join } from "node:path";
import { project } from "../../project.ts";
import { definedHere, script } from "../../script.ts";
import { drive } from "../../steps.ts";
import type { Call } from "../../timing/loops.ts";
import { Bench, type BenchOptions, Task, type TaskOptions, taskResult } from "../tinybench.ts";
import { assertions, borrowedFromVitest } from "./assertions.ts";

// A test of vitest 5, which gets `bench` from its context.

type Context = Record<string, unknown>;
type CleanUp = () => unknown;

/** By name, what makes a fixture's value. `source` shows which others it needs. */
export type Fixtures = Record<
  string,
  { source: string; auto: boolean; make(context: Context, cleanUps: CleanUp[]): unknown }
>;

export interface Test {
  path: string[];
  body(context: Context): unknown;
  fixtures: Fixtures | undefined;
  beforeEach?(context: Context): unknown;
  afterEach?(context: Context): unknown;
}

interface Registration {
  run(options?: BenchOptions): Promise<object>;
}

const SKIPPED = Symbol("skipped");

export async function runTest({ path, body, fixtures = {}, beforeEach, afterEach }: Test): Promise<void> {
  const cleanUps: CleanUp[] = [];
  const context: Context = {
    ...(await borrowedFromVitest(join(project.root, script.file ?? ""))),
    bench: benchIn(path),
    task: { name: path.at(-1), meta: {} },
    signal: new AbortController().signal,
    annotate: async () => {},
    onTestFailed: () => {},
    onTestFinished: (cleanUp: CleanUp) => cleanUps.push(cleanUp),
    skip: (condition: unknown) => {
      if (condition !== false) throw SKIPPED;
    },
  };
  try {
    await provide(String(body), fixtures, context, cleanUps);
    await beforeEach?.(context);
    await body(context);
  } catch (error) {
    const isAboutResults = assertions.areMoot && (error as Error | undefined)?.name === "AssertionError";
    if (error !== SKIPPED && !isAboutResults) throw error;
  } finally {
    assertions.areMoot = false;
    await afterEach?.(context);
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
  }
}

function benchIn(testPath: string[]): object {
  const bench = (name: string | Call, first: Call | TaskOptions, second?: Call): Registration => {
    const [options, fn] = typeof first === "function" ? [{}, first] : [first, second as Call];
    const title = typeof name === "function" ? name.name : name;
    const stack = definedHere();
    return {
      async run(benchOptions) {
        const task = new Task(new Bench(benchOptions), title, fn, options);
        await drive(script.offer({ path: [...testPath, title], stack, setUp: () => task.setUp() }));
        return stored.run();
      },
    };
  };
  const stored: Registration = {
    async run() {
      assertions.areMoot = true;
      return taskResult();
    },
  };
  const compare = async (...given: (Registration | BenchOptions)[]): Promise<object> => {
    const options = given.find((it): it is BenchOptions => !("run" in it));
    for (const each of given) if ("run" in each) await each.run(options);
    return { get: taskResult };
  };
  return Object.assign(bench, { compare, from: () => stored });
}

/** Adds what `test.extend` was given: an object of fixtures, or the name of one, perhaps options, and its value. */
export function fixturesWith(earlier: Fixtures | undefined, given: unknown[]): Fixtures {
  const fixtures = { ...earlier };
  const add = (name: string, value: unknown, options: unknown, make: typeof using): void => {
    const auto = Object(options).auto === true;
    fixtures[name] =
      typeof value === "function"
        ? { source: String(value), auto, make: make(value as Making) }
        : { source: "", auto, make: () => value };
  };
  if (typeof given[0] === "string") add(given[0], given.at(-1), given.length > 2 && given[1], returning);
  else {
    for (const [name, entry] of Object.entries(given[0] as object)) {
      const [value, options] = Array.isArray(entry) && typeof entry[0] === "function" ? entry : [entry];
      add(name, value, options, using);
    }
  }
  return fixtures;
}

type Making = (context: Context, second: unknown) => unknown;

const returning =
  (make: Making) =>
  (context: Context, cleanUps: CleanUp[]): unknown =>
    make(context, { onCleanup: (cleanUp: CleanUp) => cleanUps.push(cleanUp) });

/** The function passes its value to `use`, and cleans up when that returns. */
const using =
  (make: Making) =>
  (context: Context, cleanUps: CleanUp[]): unknown =>
    new Promise((provided, failed) => {
      const use = (value: unknown): Promise<void> =>
        new Promise((release) => {
          cleanUps.push(async () => {
            release();
            await finished;
          });
          provided(value);
        });
      const finished: Promise<unknown> = Promise.resolve(make(context, use)).catch(failed);
    });

/** As in vitest, a fixture is made only if a function's parameters name it. */
async function provide(source: string, fixtures: Fixtures, context: Context, cleanUps: CleanUp[]): Promise<void> {
  const named: string[] = source.slice(0, source.search(/\)\s*(=>|\{)/)).match(/[\w$]+/g) ?? [];
  for (const [name, fixture] of Object.entries(fixtures)) {
    if (name in context || !(fixture.auto || named.includes(name))) continue;
    context[name] = undefined;
    await provide(fixture.source, fixtures, context, cleanUps);
    context[name] = await fixture.make(context, cleanUps);
  }
}
