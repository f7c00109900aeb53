import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { runInThisContext } from "node:vm";
import { literally } from "../../../../../text/pattern.ts";
import { describeError, Unsupported } from "../../errors.ts";
import { importFrom } from "../../loader/modules.ts";
import { project } from "../../project.ts";
import type { VitestSettings } from "../../protocol.ts";
import { borrowedFromVitest, importVitest } from "./assertions.ts";
import { vitest } from "./suites.ts";

type Aliases = Record<string, string> | { find: string | RegExp; replacement: string }[];

interface Config {
  root?: string;
  define?: Record<string, unknown>;
  resolve?: { alias?: Aliases; conditions?: string[] };
  ssr?: { resolve?: { conditions?: string[] } };
  test?: Partial<Pick<VitestSettings, "root" | "env" | "environment" | "environmentOptions" | "globals">> & {
    alias?: Aliases;
    setupFiles?: string | string[];
    browser?: { enabled?: boolean };
  };
}

/** Evaluates a vitest or Vite configuration. That loads its plugins, so it is done once, in a worker of its own. */
export async function readVitestSettings(path: string | undefined): Promise<VitestSettings> {
  project.settings = settingsIn({});
  if (path === undefined) return project.settings;
  try {
    process.env.VITEST = "true";
    const { default: exported } = await importFrom(path, path);
    const given = typeof exported === "function" ? exported({ command: "serve", mode: "benchmark" }) : exported;
    return settingsIn((await given) ?? {});
  } catch (error) {
    return { ...project.settings, unread: describeError(error) };
  }
}

/** Does what vitest does before it loads a benchmark file. */
export async function prepareVitest(settings: VitestSettings, file: string): Promise<void> {
  Object.assign(process.env, { NODE_ENV: process.env.NODE_ENV ?? "test", VITEST: "true" }, settings.env);
  const environment = /@(?:vitest|jest)-environment\s+([\w-]+)/.exec(readFileSync(file, "utf8"))?.[1];
  await setUpEnvironment(environment ?? settings.environment, settings, file);
  for (const [name, code] of Object.entries(settings.define)) define(name, runInThisContext(`(${code})`));
  if (settings.globals) Object.assign(globalThis, await borrowedFromVitest(file), vitest);
  for (const setupFile of settings.setupFiles) await importFrom(setupFile, join(settings.root, "vitest.config.js"));
}

function settingsIn({ root: viteRoot, define = {}, resolve: resolving, ssr, test = {} }: Config): VitestSettings {
  const root = resolve(project.root, test.root ?? viteRoot ?? ".");
  const codeOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  return {
    root,
    aliases: [test.alias, resolving?.alias].flatMap((aliases) => aliasesIn(aliases ?? [], root)),
    conditions: (ssr?.resolve?.conditions ?? resolving?.conditions ?? []).filter((name) => name !== "module"),
    define: Object.fromEntries(Object.entries(define).map(([name, value]) => [name, codeOf(value)])),
    env: test.env ?? {},
    environment: test.browser?.enabled ? "browser" : (test.environment ?? "node"),
    environmentOptions: test.environmentOptions ?? {},
    globals: test.globals ?? false,
    setupFiles: [test.setupFiles ?? []]
      .flat()
      .map((file) => (/^[\w.-]+\/.*\.\w+$|^[\w.-]+\.\w+$/.test(file) ? resolve(root, file) : file)),
  };
}

function aliasesIn(aliases: Aliases, root: string): VitestSettings["aliases"] {
  const list = Array.isArray(aliases)
    ? aliases
    : Object.entries(aliases).map(([find, replacement]) => ({ find, replacement }));
  return list.map(({ find, replacement }) => ({
    find: typeof find === "string" ? `^${literally(find)}${find.endsWith("/") ? "" : "(?=/|$)"}` : find.source,
    flags: typeof find === "string" ? "" : find.flags,
    // To Vite, `/src` is in the project.
    replacement:
      /^\/src\b|^\.\//.test(replacement) && !replacement.startsWith(root) ? join(root, replacement) : replacement,
  }));
}

function define(name: string, value: unknown): void {
  const keys = name.replace(/^import\.meta\.env\./, "process.env.").split(".");
  if (keys[0] === "import") return;
  let owner = globalThis as Record<string, unknown>;
  for (const key of keys.slice(0, -1)) {
    owner[key] ??= {};
    owner = owner[key] as typeof owner;
  }
  owner[keys.at(-1) as string] = value;
}

/** Such as jsdom, which the project's own vitest knows how to set up. */
async function setUpEnvironment(name: string, settings: VitestSettings, file: string): Promise<void> {
  if (name === "node") return;
  if (name === "browser") throw new Unsupported("vitest's browser mode");
  // vitest 4.1 moved them.
  const { builtinEnvironments } = await importVitest("vitest/runtime", file).catch(() =>
    importVitest("vitest/environments", file),
  );
  const environment = builtinEnvironments?.[name] as { setup(global: object, options: object): unknown } | undefined;
  if (!environment) throw new Unsupported(`the custom vitest environment '${name}'`);
  await environment.setup(globalThis, settings.environmentOptions);
}
