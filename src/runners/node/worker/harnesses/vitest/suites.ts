import { format } from "node:util";
import { definedHere, script } from "../../script.ts";
import { drive, type Steps } from "../../steps.ts";
import type { Call } from "../../timing/loops.ts";
import type { Hooks } from "../../timing/workload.ts";
import { Bench, type BenchOptions, Task } from "../tinybench.ts";
import { type Fixtures, fixturesWith, runTest } from "./tests.ts";

// vitest collects a file's suites first, and runs them afterwards. Up to version 4 a benchmark is a member of a suite.
// In version 5 it is defined and run inside a test.

type Body = (...given: unknown[]) => unknown;
type HookName = "beforeAll" | "afterAll" | "beforeEach" | "afterEach";

interface Modifiers {
  skip?: boolean;
  only?: boolean;
  fixtures?: Fixtures;
}

interface Member extends Modifiers {
  kind: "suite" | "bench" | "test";
  path: string[];
  body: Body;
  options: BenchOptions;
  stack: string | undefined;
  members: Member[];
  hooks: Partial<Record<HookName, Body[]>>;
}

const top: Member = { kind: "suite", path: [], body() {}, options: {}, stack: undefined, members: [], hooks: {} };
let collecting = top;

/** `describe`, `bench` or `test`, with the modifiers that can be chained to it. */
function declaring(kind: Member["kind"], modifiers: Modifiers = {}): Body {
  const declare: Body = (name, ...rest) => {
    const body = rest.find((it) => typeof it === "function") as Body | undefined;
    const options: BenchOptions & Modifiers = rest.find((it) => typeof it === "object" && it !== null) ?? {};
    if (!body) return;
    const path = [...collecting.path, titleOf(name)];
    const { skip = options.skip, only = options.only, fixtures } = modifiers;
    const stack = kind === "bench" ? definedHere() : undefined;
    collecting.members.push({ kind, path, body, options, skip, only, fixtures, stack, members: [], hooks: {} });
  };
  const having = (more: Modifiers): Body => declaring(kind, { ...modifiers, ...more });
  const forEach =
    (spreads: boolean) =>
    (rows: unknown[]) =>
    (name: string, ...rest: unknown[]) => {
      for (const [index, row] of rows.entries()) {
        const values = spreads && Array.isArray(row) ? row : [row];
        const bind = (it: unknown): unknown => (typeof it === "function" ? withRow(it as Body, values) : it);
        declare(titleFor(titleOf(name), row, index), ...rest.map(bind));
      }
    };
  const chained = {
    skip: { skip: true },
    todo: { skip: true },
    only: { only: true },
    concurrent: {},
    sequential: {},
    shuffle: {},
  };
  for (const [name, more] of Object.entries(chained)) Object.defineProperty(declare, name, { get: () => having(more) });
  return Object.assign(declare, hooks, {
    skipIf: (condition: unknown) => having(condition ? { skip: true } : {}),
    runIf: (condition: unknown) => having(condition ? {} : { skip: true }),
    extend: (...given: unknown[]) => having({ fixtures: fixturesWith(modifiers.fixtures, given) }),
    each: forEach(true),
    for: forEach(kind === "suite"),
  });
}

/** The result still shows the source, from which a test's fixtures are read. */
function withRow(body: Body, values: unknown[]): Body {
  return Object.assign(body.bind(undefined, ...values), { toString: () => String(body) });
}

function titleOf(name: unknown): string {
  return typeof name === "function" ? name.name || "<anonymous>" : String(name);
}

/** Fills in `%s`, `%#` and `$field`. */
function titleFor(template: string, row: unknown, index: number): string {
  const numbered = template.replaceAll("%#", String(index)).replaceAll("%$", String(index + 1));
  const wanted = numbered.replaceAll("%%", "").match(/%[sdifjoO]/g)?.length ?? 0;
  return format(numbered, ...[row].flat().slice(0, wanted)).replace(/\$(\w+(?:\.\w+)*)/g, (whole, keys: string) => {
    const value = keys.split(".").reduce((owner, key) => Object(owner)[key], row);
    return value === undefined ? whole : format("%s", value);
  });
}

const hook = (name: HookName) => (body: Body) => {
  collecting.hooks[name] = [...(collecting.hooks[name] ?? []), body];
};

const hooks = {
  beforeAll: hook("beforeAll"),
  afterAll: hook("afterAll"),
  beforeEach: hook("beforeEach"),
  afterEach: hook("afterEach"),
};

const [describe, test] = [declaring("suite"), declaring("test")];

export const vitest = { ...hooks, describe, suite: describe, test, it: test, bench: declaring("bench") };

/** Runs what the file declared. False if it declared nothing. */
export async function runCollected(): Promise<boolean> {
  if (top.members.length === 0) return false;
  await collect(top);
  keepChosen(top);
  await runSuite([top]);
  return true;
}

async function collect(suite: Member): Promise<void> {
  collecting = suite;
  await suite.body(test);
  suite.members = suite.members.filter(({ skip }) => !skip);
  for (const member of suite.members) if (member.kind === "suite") await collect(member);
}

const hasOnly = (member: Member): boolean => member.only === true || member.members.some(hasOnly);

function keepChosen(suite: Member): void {
  if (!suite.members.some(hasOnly)) return;
  suite.members = suite.members.filter(hasOnly);
  for (const member of suite.members) keepChosen(member);
}

/** A test that takes no context cannot define a benchmark. */
const hasTest = (member: Member): boolean =>
  member.kind === "test" ? member.body.length > 0 : member.members.some(hasTest);

/** @param suites From the file down to the suite to run. */
async function runSuite(suites: Member[]): Promise<void> {
  const suite = suites.at(-1) as Member;
  const each = eachHooks(suites);
  const needsHooks = !script.isListing || hasTest(suite);
  const cleanUps = needsHooks ? await drive(runHooks(suite.hooks.beforeAll)) : [];
  for (const member of suite.members) {
    const { kind, path, body, options, stack, fixtures } = member;
    if (!script.mayWant(path)) continue;
    if (kind === "suite") await runSuite([...suites, member]);
    else if (kind === "bench") {
      const task = new Task(new Bench(options), path.at(-1) as string, body as Call);
      await drive(script.offer({ path, stack, setUp: () => task.setUp(each) }));
    } else if (hasTest(member)) await runTest({ path, body, fixtures, ...each });
  }
  if (needsHooks) await drive(runHooks([...(suite.hooks.afterAll ?? []).toReversed(), ...cleanUps]));
}

function eachHooks(suites: Member[]): Hooks {
  const before = suites.flatMap(({ hooks }) => hooks.beforeEach ?? []);
  const after = suites.flatMap(({ hooks }) => hooks.afterEach ?? []).toReversed();
  if (before.length + after.length === 0) return {};
  let cleanUps: Body[] = [];
  function* enter(context: unknown): Steps {
    cleanUps = yield* runHooks(before, context);
  }
  return {
    beforeEach: (context?: unknown) => drive(enter(context)),
    afterEach: (context?: unknown) => drive(runHooks([...after, ...cleanUps], context)),
  };
}

/** Returns the functions that the hooks gave for cleaning up, last first. */
function* runHooks(bodies: Body[] = [], context: unknown = {}): Steps<Body[]> {
  const cleanUps: Body[] = [];
  for (const body of bodies) {
    const result = yield body(context);
    if (typeof result === "function") cleanUps.unshift(result);
  }
  return cleanUps;
}
