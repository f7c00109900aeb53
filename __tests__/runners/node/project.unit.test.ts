import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findBenchmarks } from "../../../src/runners/node/find.ts";
import { buildCommandOf, outputsAmong, packagesToBuild } from "../../../src/runners/node/provision/build.ts";
import { isUpToDate } from "../../../src/runners/node/provision/installed.ts";
import { chooseNode } from "../../../src/runners/node/provision/interpreter.ts";
import { adviceOn } from "../../../src/runners/node/provision/managers.ts";
import { missingOutput } from "../../../src/runners/node/provision/missing-output.ts";
import { usageOf } from "../../../src/runners/node/provision/usage.ts";
import { workspacesOf } from "../../../src/runners/node/provision/workspaces.ts";
import { scratch, write } from "../../support/projects.ts";

/** A side with these files. An object is written as JSON. */
function side(files, env = {}) {
  const texts = Object.entries(files).map(([path, it]) => [path, typeof it === "string" ? it : JSON.stringify(it)]);
  const tree = write(scratch(), Object.fromEntries(texts));
  return { tree, root: tree, side: "baseline", env };
}

describe("finding benchmarks", () => {
  const VITEST = 'import { bench } from "vitest";\nbench("a", () => {});';
  const found = (files, scripts = []) => findBenchmarks({ project: side(files).root, scripts });

  test("takes vitest's files and each harness's scripts, but no helper, test or output", () => {
    expect(
      found({
        "src/a.bench.ts": VITEST,
        "src/b.benchmark.mjs": 'import { test } from "vitest";\ntest("b", ({ bench }) => bench("b", f).run());',
        "src/types.bench.ts": "export const size = 1;",
        "dist/a.bench.js": VITEST,
        "benchmarks/old.js": "const Benchmark = require('benchmark')",
        "bench/harness.mjs": 'export { Bench } from "tinybench";',
        "bench/through.mjs": 'import { Bench } from "./harness.mjs";',
        "bench/notes.mjs": '// import { Bench } from "tinybench";',
        "test/perf/index.ts": 'import { run } from "mitata";\nimport "./part.js";',
        "test/perf/part.ts": 'import { bench } from "mitata";',
        "test/perf/speed.test.ts": 'import { Bench } from "tinybench";',
      }),
    ).toEqual([
      "bench/through.mjs",
      "benchmarks/old.js",
      "src/a.bench.ts",
      "src/b.benchmark.mjs",
      "test/perf/index.ts",
    ]);
  });

  test("looks for scripts of any name if the project has a harness, and for none if the settings name some", () => {
    const script = 'import "mitata";';
    const files = {
      "package.json": { devDependencies: { mitata: "1" } },
      "tools/time.js": script,
      "src/cli.js": script,
      "bench/a.js": script,
    };
    expect(found(files)).toEqual(["bench/a.js", "tools/time.js"]);
    expect(found(files, ["tools/time.js"])).toEqual([]);
  });

  test("follows test.benchmark in the config that a script names", () => {
    const config = `\uFEFFexport default { test: {\r\n include: ["test/*.ts"],\r\n benchmark: {\r\n exclude: ['**/slow.*'],\r\n // include: ["no"],\r\n include: ["./speed/*.{ts,js}"] } } }`;
    const files = { "speed/a.ts": VITEST, "speed/slow.ts": VITEST, "test/a.ts": VITEST, "a.bench.ts": VITEST };
    const manifest = { scripts: { bench: "vitest bench --config tools/speed.mts" } };
    expect(found({ ...files, "package.json": manifest, "tools/speed.mts": config })).toEqual(["speed/a.ts"]);
  });
});

describe("building", () => {
  const build = { scripts: { build: "tsc" } };
  async function commandFor(files) {
    const version = side(files);
    const workspaces = workspacesOf(version, ["bench/a.js"]);
    const outputs = await outputsAmong(usageOf(version, ["bench/a.js"], workspaces).files, version.tree);
    return buildCommandOf(version, packagesToBuild(version.tree, outputs, workspaces));
  }

  test.each([
    ['import "../src/index.js";', ""],
    ['import type { A } from "../dist/types";', ""],
    ['require("./cases/" + name);', ""],
    ["await import(`../dist/${name}.js`);", "npm run build"],
    ['require("..");', "npm run build"],
    ['await import("../dist/other.js");', "npm run build"],
  ])("%s needs '%s'", async (code, command) => {
    const files = { "package.json": { ...build, main: "dist/index.js" }, "src/index.ts": "", "bench/a.js": code };
    expect(await commandFor(files)).toBe(command);
  });

  test("builds a workspace's packages in the order in which they need each other, and no others", async () => {
    const command = await commandFor({
      "package.json": { workspaces: ["./packages/*"], ...build },
      "packages/cart/package.json": {
        name: "cart",
        exports: { "./*": { types: "./x.d.ts", import: "./dist/*.js" } },
        dependencies: { money: "*" },
        ...build,
      },
      "packages/the money/package.json": { name: "money", ...build },
      "packages/site/package.json": { name: "site", ...build },
      "bench/a.js": 'import "cart/total";',
    });
    expect(command).toBe("(cd 'packages/the money' && npm run build) && (cd packages/cart && npm run build)");
  });

  test("stops a run in which a side lacks its whole output", () => {
    const [unbuilt, built] = [side({}), side({ "dist/index.js": "" })];
    const errors = ["Error: Cannot find '../dist/new.js', which bench/a.js imports."];
    expect(missingOutput(errors, unbuilt)?.message).toContain("has not been built in the baseline's tree");
    expect(missingOutput(errors, built)).toBeUndefined();
  });
});

test.each([
  [true, 'require("benchmark"); require("node:fs"); require(`../data.json`); require("../lib.js");', "require('path')"],
  [false, 'require("../lib.js");', 'require("tax")'],
  [false, 'require("../lib.js");', 'require("./" + name)'],
  [false, "for (const rival of rivals) await import(rival);", ""],
  [false, 'import { bench } from "vitest";', ""],
  [false, 'import "mitata/src/lib.mjs";', ""],
  [false, 'import "../typed.ts";', ""],
  [false, 'import { fork } from "node:child_process";', ""],
])("nothing needs installing: %s, for %s and %s", (expected, script, library) => {
  const version = side({ "bench/a.js": script, "lib.js": library, "data.json": {}, "typed.ts": "" });
  expect(usageOf(version, ["bench/a.js"], workspacesOf(version, [])).standsAlone).toBe(expected);
});

test.each([
  ["npm@11", "npm error code E404", "Mend package.json, or give npm access to the registry."],
  ["npm@11", "npm error code 1\nnpm error command sh -c node fetch.js", "put `ignore-scripts=true` in .npmrc."],
  ["pnpm@10", " ELIFECYCLE  Command failed with exit code 1.", "put `ignore-scripts=true` in .npmrc."],
  ["yarn@1.22", "error /shop/node_modules/tax: Command failed.", "put `ignore-scripts true` in .yarnrc."],
  ["yarn@4", "YN0009: tax@npm:1.0.0 couldn't be built successfully", "put `enableScripts: false` in .yarnrc.yml."],
])("when %s fails with %j, the advice fits", (packageManager, output, advice) => {
  const [workspace] = workspacesOf(side({ "package.json": { packageManager } }), ["a.bench.js"]);
  expect(adviceOn(output, workspace)).toContain(advice);
});

describe("a node_modules", () => {
  const installed = { "node_modules/tax/package.json": { version: "1.1.0" } };
  const wanting = (range) => ({ "package.json": { devDependencies: { tax: range } }, ...installed });
  const npmLock = (version, integrity) => ({ packages: { "node_modules/tax": { version, integrity } } });
  const isFresh = (version) => isUpToDate(workspacesOf(version, [])[0], version.tree);

  test.each([
    [true, wanting("^1.0.0")],
    [true, wanting("latest")],
    [false, wanting("npm:@other/tax@2")],
    [false, wanting("github:acme/tax")],
    [true, { ...wanting("1"), "package-lock.json": npmLock("1.1.0") }],
    [false, { ...wanting("1"), "package-lock.json": npmLock("1.0.0") }],
    [
      false,
      {
        ...wanting("1"),
        "package-lock.json": npmLock("1.1.0", "a"),
        "node_modules/.package-lock.json": npmLock("1.1.0", "b"),
      },
    ],
    [true, { ...wanting("1"), "pnpm-lock.yaml": "a: 1\r\n", "node_modules/.pnpm/lock.yaml": "a: 1\n" }],
    [false, { ...wanting("1"), "pnpm-lock.yaml": "a: 2\n", "node_modules/.pnpm/lock.yaml": "a: 1\n" }],
    [
      false,
      {
        ...wanting("1"),
        "yarn.lock": 'tax@1:\n  resolved "new"\n',
        "node_modules/.yarn-integrity": { lockfileEntries: { "tax@1": "old" } },
      },
    ],
    [
      true,
      {
        ...wanting("1"),
        "yarn.lock": '  resolution: "tax@npm:1.1.0"\n',
        "node_modules/.yarn-state.yml": '"tax@npm:1.1.0":\n',
      },
    ],
    [
      false,
      {
        ...wanting("1"),
        "yarn.lock": '  resolution: "tax@npm:1.0.0"\n',
        "node_modules/.yarn-state.yml": '"tax@npm:1.1.0":\n',
      },
    ],
  ])("is up to date: %s, for %j", (expected, files) => {
    expect(isFresh(side(files))).toBe(expected);
  });

  test("is out of date if it has a copy of a folder of the repository, and not a link", () => {
    const files = {
      "package.json": { dependencies: { tax: "file:tax" } },
      "tax/package.json": {},
      "node_modules/.keep": "",
    };
    expect(isFresh(side({ ...files, ...installed }))).toBe(false);
    const linked = side(files);
    symlinkSync("../tax", join(linked.tree, "node_modules/tax"));
    expect(isFresh(linked)).toBe(true);
  });

  test("is out of date if it is another checkout's, and leads to that one's workspace", () => {
    const files = { "package.json": { workspaces: ["core"] }, "core/package.json": { name: "core" } };
    const [owner, borrower] = [side({ ...files, "node_modules/.keep": "" }), side(files)];
    symlinkSync("../core", join(owner.tree, "node_modules/core"));
    symlinkSync(join(owner.tree, "node_modules"), join(borrower.tree, "node_modules"));
    expect([isFresh(owner), isFresh(borrower)]).toEqual([true, false]);
  });
});

describe("a side's Node", () => {
  const fake = (version) => `#!/bin/sh\necho ${version} "$0"\n`;
  function chosen(files, candidateFiles = files, services = {}) {
    const HOME = write(scratch(), {
      "bin/node": fake("20.9.0"),
      ".nvm/versions/node/v22.2.0/bin/node": fake("22.2.0"),
      ".nvm/versions/node/v22.10.0/bin/node": fake("22.10.0"),
      ".nvm/versions/node/v22.11.0/bin/node": "#!/bin/sh\nexit 127\n",
      ".asdf/installs/nodejs/23.1.0/bin/node": fake("23.1.0"),
    });
    const env = { HOME, PATH: join(HOME, "bin") };
    return chooseNode(side(files, env), { progress() {}, ...services }, side(candidateFiles, env)).then(
      ({ version }) => version,
      ({ message }) => message,
    );
  }

  test.each([
    [{}, "20.9.0"],
    [{ ".nvmrc": "# For the build\r\nv22\r\n" }, "22.10.0"],
    [{ ".nvmrc": "lts/*" }, "20.9.0"],
    [{ ".nvmrc": "16" }, "20.9.0"],
    [{ ".nvmrc": "22.99.0" }, "22.10.0"],
    [{ ".nvmrc": "22.11.0" }, "22.10.0"],
    [{ ".node-version": "22.2.0" }, "22.2.0"],
    [{ ".tool-versions": "ruby 3.4\nnodejs 23.1.0" }, "23.1.0"],
    [{ "mise.toml": '[tools]\nnode = "22"' }, "22.10.0"],
    [{ "package.json": { volta: { node: "23.1.0" } } }, "23.1.0"],
    [{ "package.json": { engines: { node: ">=18" } } }, "20.9.0"],
    [{ "package.json": { engines: { node: "^18 || >=22" } } }, "22.10.0"],
    [{ "package.json": { devEngines: { runtime: { name: "node", version: ">=22" } } } }, "22.10.0"],
    [{ "package.json": { engines: { node: ">=99" } } }, "20.9.0"],
    [{ ".nvmrc": "99" }, "Node 99, which .nvmrc names, is not installed."],
    [{ ".nvmrc": "newest" }, `The baseline's .nvmrc says "newest", which is not a Node`],
  ])("for %j is %s", async (files, expected) => {
    expect(await chosen(files)).toContain(expected);
  });

  test("is one that the candidate's package manager runs on, unless the job has set up its own", async () => {
    const candidate = { "package.json": { packageManager: "pnpm@11.9.0" } };
    const installNode = async (line) => join(write(scratch(), { "bin/node": fake(`${line}.20.0`) }), "bin/node");
    expect(await chosen({}, candidate, { installNode })).toBe("22.20.0");
    expect(await chosen({}, candidate, { installNode, isNodeSetUp: true })).toBe("20.9.0");
  });

  test("is never a near release if the change is to the version, and is the job's own in a matrix", async () => {
    expect(await chosen({ ".nvmrc": "22.99.0" }, { ".nvmrc": "22.2.0" })).toContain("is not installed");
    expect(await chosen({ ".nvmrc": "22" }, { ".nvmrc": "23" }, { isNodeSetUp: true })).toBe("20.9.0");
  });
});
