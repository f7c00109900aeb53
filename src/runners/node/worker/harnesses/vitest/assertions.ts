import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Unsupported } from "../../errors.ts";
import { resolveImport } from "../../loader/resolve.ts";
import { script } from "../../script.ts";

/** vitest is slow to load, so a file gets these only if it mentions one. */
const BORROWED = /\b(expect|assert|vi|chai|should|expectTypeOf|assertType|inject)\s*[.(,}<]/;

/** These need vitest's own module runner. */
const MODULE_MOCKS = ["mock", "doMock", "unmock", "doUnmock", "importActual", "importMock", "resetModules"];

/** Whether the test that is running has been given made-up results, about which no assertion can hold. */
export const assertions = { areMoot: false };

/** Accepts any chain of properties and calls. */
const inert: unknown = new Proxy(() => {}, {
  get: (_, key) => (key === "then" ? undefined : inert),
  apply: () => inert,
});

let borrowed: Promise<Record<string, unknown>> | undefined;

/** `expect`, `vi` and the rest from the project's own vitest. */
export async function borrowedFromVitest(importer: string): Promise<Record<string, unknown>> {
  if (!BORROWED.test(readFileSync(importer, "utf8"))) return {};
  borrowed ??= borrow(importer);
  return borrowed;
}

/** Imports a part of the real package. */
export async function importVitest(specifier: string, importer: string): Promise<Record<string, never>> {
  // Its modules read the state of vitest's own worker as they load.
  const state = { config: { expect: {}, fakeTimers: {} }, environment: { name: "node" }, providedContext: {}, ctx: {} };
  Object.assign(globalThis, { __vitest_worker__: state });
  return import(pathToFileURL(await resolveImport(specifier, importer)).href);
}

async function borrow(importer: string): Promise<Record<string, unknown>> {
  const real: Record<string, object> = await importVitest("vitest", importer);
  for (const name of MODULE_MOCKS) {
    Reflect.set(real.vi as object, name, () => {
      throw new Unsupported(`vi.${name}`, "It runs modules directly, without vitest's module runner.");
    });
  }
  const unlessMoot = (assert: object = {}): object =>
    new Proxy(assert, {
      apply: (target, self, given) =>
        assertions.areMoot && !script.isServing ? inert : Reflect.apply(target as () => unknown, self, given),
    });
  return { ...real, expect: unlessMoot(real.expect) };
}
