import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { execute, repository } from "../../support/projects.ts";
import { LOG, projectWith } from "./support.ts";

/** Installs one of Duel's own packages in a project. */
function install({ root }, name, from = name) {
  mkdirSync(join(root, "node_modules"), { recursive: true });
  symlinkSync(join(repository, "node_modules", from), join(root, "node_modules", name));
}

/** What a file logs under the published harness, each word once. */
async function published(project, ...args) {
  const { status, output } = await execute(process.execPath, args, project.root, project.env);
  expect(status, output).toBe(0);
  return [...new Set(project.logged())];
}

describe("vitest", () => {
  test("has the benchmarks that vitest runs, and their lines", async () => {
    const project = projectWith({
      "a.bench.ts": `import { bench, describe } from "vitest";
        interface Unused { a: number }
        ${LOG}const once = { time: 0, iterations: 1, warmupTime: 0, warmupIterations: 0 };
        bench("top", () => log("top"), once);
        describe("outer", async () => {
          await Promise.resolve();
          describe.each([[1, "a"], [2, "b"]])("row %i %s", (n: number, s: string) => {
            bench("inner", () => log(\`outer > row \${n} \${s} > inner\`), once);
          });
          bench.skip("skipped", () => log("skipped"));
          bench.todo("to do");
          bench.skipIf(true)("skipped if", () => log("skipped if"));
          bench.runIf(true)("run if", () => log("outer > run if"), once);
          describe.skip("gone", () => bench("too", () => log("gone")));
        });`,
    });
    install(project, "vitest");
    const { names, lines, error } = await project.list("a.bench.ts");
    expect([error, project.logged(), lines]).toEqual([undefined, [], [5, 9, 9, 14]]);
    expect(names.toSorted()).toEqual(
      (await published(project, "node_modules/vitest/vitest.mjs", "bench", "--run")).sort(),
    );
  });

  test("keeps to `only`, and tells equal names apart", async () => {
    const project = projectWith({
      "a.bench.js": `import { bench, describe } from "vitest"; ${LOG}
        bench("left out", () => {});
        describe.only("chosen", () => { bench("a", () => log(1)); bench("a", () => log(2)); });`,
    });
    expect((await project.list("a.bench.js")).names).toEqual(["chosen > a", "chosen > a (2)"]);
    expect((await project.run("a.bench.js", "chosen > a (2)")).log).toEqual(["2"]);
  });

  test("runs the hooks of one benchmark, and nothing of another", async () => {
    const project = projectWith({
      "a.bench.js": `import { afterAll, afterEach, beforeAll, beforeEach, bench, describe } from "vitest"; ${LOG}
        beforeAll(async () => { log("all"); return () => log("cleaned"); });
        afterAll(() => log("after all"));
        describe("other", () => { beforeAll(() => log("other's hook")); bench("a", () => log("other")); });
        describe("own", () => {
          beforeEach(() => log("each"));
          afterEach(async () => log("after each"));
          bench("a", async () => { await null; log("call"); }, { setup: () => log("setup"), teardown: () => log("teardown") });
        });`,
    });
    const call = ["each", "call", "after each"];
    const { log } = await project.run("a.bench.js", "own > a", { n: 2 });
    expect(log).toEqual(["all", "setup", ...call, ...call, "teardown", "after all", "cleaned"]);
  });

  test("5 measures inside a test, while its fixtures live, and lets it assert on results", async () => {
    const project = projectWith({
      "a.bench.js": `import { expect, test as base } from "vitest"; ${LOG}
        const test = base.extend({ db: async ({}, use) => { log("open"); await use("rows"); log("close"); } });
        test("plain", () => log("a plain test"));
        test("query", async ({ bench, db }) => {
          bench("never run", () => {});
          const result = await bench.compare(bench("a", () => {}), bench("b", () => {}), { time: 5 });
          expect(result.get("a")).toBeFasterThan(result.get("b"));
          expect(result.get("a").latency.mean).toBeLessThan(0);
          await bench("c", { beforeEach: () => log("each") }, () => { expect(db).toBe("rows"); log(db); }).run();
        });
        test("wrong", ({ bench }) => bench("d", () => expect(1).toBe(2)).run());`,
    });
    install(project, "vitest");
    expect(await project.list("a.bench.js")).toMatchObject({
      names: ["query > a", "query > b", "query > c", "wrong > d"],
      error: undefined,
    });
    expect((await project.run("a.bench.js", "query > c")).log).toEqual(["open", "each", "rows", "close"]);
    expect((await project.run("a.bench.js", "wrong > d")).error).toContain("expected 1 to be 2");
  });

  test("follows the configuration, in which CodSpeed's plugin does nothing", async () => {
    const project = projectWith({
      "vitest.config.mts": `import codspeed from "@codspeed/vitest-plugin";
        export default () => ({
          plugins: [codspeed()],
          define: { VERSION: '"1.2"' },
          resolve: { alias: { "~": __dirname + "/src" } },
          test: { globals: true, setupFiles: "./setup.js", env: { COLOUR: "red" } },
        });`,
      "setup.js": "globalThis.ready = 'ready';",
      "src/text.txt": "text",
      "a.bench.js": `import text from "~/text.txt?raw"; ${LOG}
        bench("a", () => log([VERSION, ready, text, import.meta.env.COLOUR]));`,
    });
    expect((await project.run("a.bench.js", "a")).log).toEqual(["1.2,ready,text,red"]);
  });

  test("names the feature that a file cannot be run for", async () => {
    const project = projectWith({
      "mock.bench.js": 'import { vi } from "vitest";\nvi.mock("node:fs");',
      "plugin.bench.js": 'import "vitest";\nimport "./App.vue";',
      "App.vue": "<template />",
    });
    install(project, "vitest");
    expect((await project.list("mock.bench.js")).error).toMatch(
      /^Duel cannot run vi\.mock\..*\n {2}at mock\.bench\.js:2$/,
    );
    expect((await project.list("plugin.bench.js")).error).toContain("App.vue, as importing it needs Vite");
  });
});

describe("tinybench", () => {
  test.each(["tinybench", "tinybench-6"])("runs hooks and gives results as %s does", async (release) => {
    const project = projectWith({
      "a.mjs": `import { Bench } from "tinybench"; ${LOG}
        const hooks = (...names) => Object.fromEntries(names.map((name) => [name, async () => log(name)]));
        const bench = new Bench({ time: 0, iterations: 2, warmup: false, ...hooks("setup", "teardown") });
        bench.add("a", async () => log("call"), hooks("beforeAll", "beforeEach", "afterEach", "afterAll"));
        bench.addEventListener("cycle", ({ task }) => log("cycle " + task.name));
        await bench.run();
        const { result } = bench.getTask("a");
        log([(result.latency ?? result).p99 > 0, bench.table().length, bench.results.length]);`,
    });
    install(project, "tinybench", release);
    expect((await project.run("a.mjs", "a")).log).toEqual(await published(project, "a.mjs"));
  });

  test("is measured inside runSync, before the script cleans up or saves its made-up results", async () => {
    const project = projectWith({
      "results.json": "real",
      "a.cjs": `${LOG} (async () => {
          const { Bench } = await import("tinybench");
          const { withCodSpeed } = require("@codspeed/tinybench-plugin");
          for (const name of ["first", "second"]) {
            let state = name;
            const bench = withCodSpeed(new Bench({ name })).add("a", () => log(state));
            bench.runSync();
            state = "gone";
            require("node:fs").writeFileSync("results.json", JSON.stringify(bench.results));
          }
          process.exit(1);
        })();`,
    });
    expect(await project.list("a.cjs")).toMatchObject({ names: ["first > a", "second > a"], error: undefined });
    expect((await project.run("a.cjs", "second > a", { n: 2 })).log).toEqual(["second", "second"]);
    expect(readFileSync(join(project.root, "results.json"), "utf8")).toBe("real");
  });
});

describe("benchmark.js", () => {
  const script = `const Benchmark = require("benchmark"); ${LOG}
    globalThis.note = log;
    Object.assign(Benchmark.options, { maxTime: -1, minTime: 0.001, minSamples: 1, delay: 0 });
    const own = "closure";
    if (require.main === module) Benchmark.Suite("suite")
      .add("closure", () => log(own))
      .add("pasted", function () { note(shared); }, { setup() { var shared = "pasted"; } })
      .add({ name: "text", fn: "note('text')" })
      .add("deferred", { defer: true, fn(deferred) { setTimeout(() => { log("deferred"); deferred.resolve(); }); } })
      .on("complete", function () { log(this.filter("successful").map("name")); })
      .run({ async: true });`;

  test("calls each kind of function as the package does", async () => {
    const project = projectWith({ "a.js": script });
    install(project, "benchmark");
    const logs = [];
    for (const name of (await project.list("a.js")).names) logs.push((await project.run("a.js", name)).log);
    const real = await published(project, "a.js");
    expect(real).toHaveLength(5);
    expect([...logs.map(([first]) => first), logs[0].at(-1)]).toEqual(real);
  });
});

describe("mitata", () => {
  test("has the package's exports, and names arguments as it does", async () => {
    const project = projectWith({
      "a.mjs": `import * as mitata from "mitata"; ${LOG}
        log(Object.keys(mitata).filter((name) => name !== "default"));
        const { bench, run } = mitata;
        const all = [
          bench("$a by $b", function* () {}).range("a", 1, 20).args("b", ["x", "y"]),
          bench("dense $x", function* () {}).dense_range("x", 1, 2).gc("inner"),
        ];
        if (all[0]._names) for (const each of all) for (const name of each._names()) log(name);
        else await run();`,
    });
    install(project, "mitata");
    const { names } = await project.list("a.mjs");
    expect([...project.logged(), ...names]).toEqual(await published(project, "a.mjs"));
  });

  test("times what a generator yields, its computed arguments, and a body's own loop", async () => {
    const project = projectWith({
      "a.mjs": `import { bench, group, run, summary } from "mitata"; ${LOG}
        group("g", () => summary(() => {
          bench("size $size", async function* (state) { log("set up"); yield () => log(state.get("size")); log("done"); }).args("size", [1, 2]);
          let made = 0;
          bench("computed", function* () { yield { 0: () => ++made, 1: async () => "b", bench: (a, b) => log(a + b) }; });
        }));
        bench("loop", (state) => { for (const _ of state) log("turn"); });
        await run();`,
    });
    expect((await project.run("a.mjs", "g > size 2")).log).toEqual(["set up", "2", "done"]);
    expect((await project.run("a.mjs", "g > computed", { n: 2 })).log).toEqual(["1b", "2b"]);
    expect((await project.run("a.mjs", "loop", { n: 2 })).log).toEqual(["turn", "turn"]);
  });
});
