import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { textOf, walk } from "../../src/system/files.ts";
import { cacheService } from "../support/github/cache-service.ts";
import { Hosted } from "../support/github/hosted.ts";
import { serve } from "../support/github/loopback.ts";
import { archiveOf, npmRegistry } from "../support/npm-registry.ts";
import { COUNTS_ONLY, commit, duel, execute, git, project, repository, scratch, write } from "../support/projects.ts";
import { toolsBin } from "../support/tools.js";
import { gitState } from "../support/versions.ts";

const json = (value) => JSON.stringify(value, null, 2);
const MANAGERS = { PATH: `${join(repository, "node_modules/.bin")}:${process.env.PATH}` };
const QUICK = { ...COUNTS_ONLY, ...MANAGERS, DUEL_WARM: "0.02" };

/** A script that imports `seen` from `from`, and notes it in the file that SEEN names. */
const noting = (from) => `import { appendFileSync } from "node:fs";
import { Bench } from "tinybench";
import { seen } from "${from}";
appendFileSync(process.env.SEEN, seen + "\\n");
await new Bench().add("work", () => seen.split("")).run();
`;

function log() {
  const SEEN = join(scratch(), "seen");
  const take = () => {
    const lines = [...new Set(textOf(SEEN)?.trim().split("\n"))].sort();
    write("/", { [SEEN]: null });
    return lines;
  };
  return { env: { SEEN }, take };
}

async function install(manager, dir, env) {
  const flags = {
    npm: ["--no-audit", "--ignore-scripts"],
    pnpm: ["--no-frozen-lockfile", "--ignore-scripts"],
    yarn: ["--ignore-scripts"],
  };
  const { status, output } = await execute(manager, ["install", ...flags[manager]], dir, { ...MANAGERS, ...env });
  expect(status, output).toBe(0);
}

const cart = (extra = "", factor = 1) => `export interface Item {
  price: number;${factor > 1 ? "\n  note?: string;" : ""}
}

export function total(items: Item[]): number {
  let sum = 0;
  for (const item of items) sum += item.price;${extra}
  return sum;
}

export function refund(item: Item): number {
  return -item.price * ${factor};
}

export function fill(count: number): Item[] {
  return Array.from({ length: count }, (_, price) => ({ price: price * ${factor} }));
}

export const FACTOR = ${factor};
`;
const SLOW = "\n  for (let step = 0; step < 50_000; step++) sum = (sum + step) % 1_000_003;";

test("a slowdown in TypeScript fails and names its line, and the report says which changed lines ran", async () => {
  const script = `import { Bench } from "tinybench";
import { fill, total } from "../src/cart.ts";
let items;
await new Bench().add("total", () => total(items), { beforeEach() { items = fill(50); } }).run();
`;
  const files = { "package.json": "{}", "src/cart.ts": cart(), "bench/cart.ts": script };
  const wasteful = cart(`${SLOW} globalThis.kept = new Array(5000);`, 2);
  const dir = project(files, { "src/cart.ts": wasteful, "vitest.config.ts": "export default {};\n" });
  const { status, result, output } = await duel(dir, ["--confidence", "0.5", "--html", "-"], { DUEL_WARM: "0.02" });

  expect(status, output).toBe(1);
  expect(result.benchmarks).toMatchObject([
    { kind: "node", reached: true, causes: [{ file: "src/cart.ts", line: 9 }] },
  ]);
  // The array is in the graph, and the hook's objects are not.
  const { unit, baseline, candidate, frames } = result.benchmarks[0].flame_graphs.allocations;
  expect([unit, candidate - baseline > 5000 * 4]).toEqual(["bytes", true]);
  const methods = frames.map(({ method }) => method);
  expect(methods).not.toContain("fill");
  // V8 would inline so small a function into the benchmark.
  expect(methods).toContain("total");
  // The type and the constant count as neither. What only the hook ran is missed.
  expect(result.changed_files).toMatchObject([{ file: "src/cart.ts", ran: [9], missed: [14, 18] }]);
});

test.each([
  ["--sourcemap", { traced: true, ran: [9], missed: [14] }],
  ["", { traced: false }],
])("a package that is imported by its name is built on both sides, here with '%s'", async (flag, reach) => {
  const build = `${join(repository, "node_modules/.bin/esbuild")} src/index.ts --bundle --minify --format=esm --outdir=dist ${flag}`;
  const dir = project(
    {
      ".gitignore": "dist\n",
      "package.json": json({
        name: "shop",
        type: "module",
        exports: { import: "./dist/index.js" },
        scripts: { build },
      }),
      "src/index.ts":
        'import { FACTOR } from "./cart.ts";\nexport { fill, total } from "./cart.ts";\nexport const seen = `${FACTOR}`;\n',
      "src/cart.ts": cart(),
      "bench/cart.js": `import { fill, total } from "shop";\nconst items = fill(9);\n${noting("shop").replace('seen.split("")', "total(items)")}`,
    },
    { "src/cart.ts": cart("\n  sum += 1;", 2) },
  );
  write(dir, { "dist/index.js": 'export const seen = "stale";' });
  const seen = log();
  const { status, result, output } = await duel(dir, [], { ...QUICK, ...seen.env });

  expect(status, output).toBe(0);
  expect(seen.take()).toEqual(["1", "2"]);
  expect(result.changed_files).toMatchObject([reach]);
});

const workspace = (manager, tax, code) => ({
  ".gitignore": "node_modules\n.npmrc\n",
  "package.json": json({
    private: true,
    workspaces: ["packages/*"],
    scripts: { postinstall: "touch $SEEN.installed" },
  }),
  ...(manager === "pnpm" && { "pnpm-workspace.yaml": "packages:\n  - packages/*\n" }),
  "packages/core/package.json": json({ name: "@shop/core", version: "1.0.0", dependencies: { tax } }),
  "packages/core/index.js": `exports.seen = "${code} code, tax " + require("tax").version;\n`,
  "packages/app/package.json": json({
    name: "app",
    version: "1.0.0",
    dependencies: { "@shop/core": manager === "pnpm" ? "workspace:*" : "1.0.0" },
  }),
  "packages/app/bench/work.mjs": noting("@shop/core"),
});

test.each(["npm", "pnpm", "yarn"])(
  "with %s, each side gets its own workspace and its lockfile's libraries",
  async (manager) => {
    const [registry, seen] = [await npmRegistry(), log()];
    const dir = project({});
    for (const [branch, tax, code] of [
      ["main", "1.0.0", "old"],
      ["newer", "2.0.0", "new"],
    ]) {
      git(dir, "switch", "-C", branch);
      await install(manager, write(dir, workspace(manager, tax, code)), registry.env);
      commit(dir, {});
    }
    write(dir, { ".npmrc": "//registry.example/:_authToken=a-secret-token\n" });
    const before = gitState(dir);
    const { status, result, output } = await duel(dir, [], { ...QUICK, ...registry.env, ...seen.env });

    expect(status, output).toBe(0);
    expect(seen.take()).toEqual(["new code, tax 2.0.0", "old code, tax 1.0.0"]);
    expect(result.dependencies).toEqual([{ name: "tax", baseline: "1.0.0", candidate: "2.0.0" }]);
    expect(output.match(/Installing the \w+/g)).toEqual(["Installing the baseline"]);
    expect(gitState(dir)).toBe(before);
    expect(existsSync(`${seen.env.SEEN}.installed`)).toBe(false);
    const kept = join(dir, "tmp/duel/dependencies");
    expect(walk(kept).filter((path) => textOf(join(kept, path))?.includes("a-secret-token"))).toEqual([]);
  },
);

const single = (tax, code) => ({
  ".gitignore": "node_modules\n",
  ".npmrc": "package-lock=false\n",
  "package.json": json({ name: "shop", dependencies: { tax } }),
  "index.js": `exports.seen = "${code} code, tax " + require("tax").version;\n`,
  "bench/work.mjs": noting("../index.js"),
});

test("with no lockfile the sides share libraries, and a node_modules that is out of date is neither used nor changed", async () => {
  const [registry, seen] = [await npmRegistry(), log()];
  const env = { ...QUICK, ...registry.env, ...seen.env };
  const dir = project(single("1.0.0", "old"), single("^1.0.0", "new"));
  await install("npm", write(dir, single("1.0.0", "new")), registry.env);
  git(dir, "checkout", ".");
  registry.requests.length = 0;
  const shared = await duel(dir, [], env);
  expect(seen.take(), shared.output).toEqual(["new code, tax 1.0.0", "old code, tax 1.0.0"]);
  expect(registry.requests).toEqual([]);

  const head = commit(dir, single("2.0.0", "new"));
  const { result, output } = await duel(dir, [], env);
  expect(seen.take(), output).toEqual(["new code, tax 2.0.0", "old code, tax 1.0.0"]);
  expect(result.candidate.commit).toBe(head);
  expect(readFileSync(join(dir, "node_modules/tax/index.js"), "utf8")).toContain("1.0.0");
  expect(git(dir, "status", "--porcelain")).toBe("");
});

test.each([
  [">=1.0.0", "1.0.0"],
  ["latest", "2.0.0"],
])("with no lockfile, a change from 1.0.0 to %s is measured with %s", async (range, release) => {
  const [registry, seen] = [await npmRegistry(), log()];
  const dir = project(single("1.0.0", "old"), single(range, "new"));
  const { output } = await duel(dir, [], { ...QUICK, ...registry.env, ...seen.env });
  expect(seen.take(), output).toEqual([`new code, tax ${release}`, "old code, tax 1.0.0"]);
});

test("a run is refused if a side loads code that is not its own, or a manifest is broken", async () => {
  const dir = project({ "package.json": "{}", "index.js": 'exports.seen = "old";' });
  commit(dir, { "index.js": 'exports.seen = "new";', "bench/work.mjs": noting(join(dir, "index.js")) });
  const env = { ...QUICK, ...log().env };
  expect((await duel(dir, [], env)).result.message).toContain(
    `The baseline loaded ${dir}/index.js, which is the candidate's.`,
  );

  write(dir, { "package.json": json({ name: "shop" }), "bench/work.mjs": noting("shop") });
  write(dir, { ".git/info/exclude": "node_modules", "node_modules/shop/index.js": 'exports.seen = "published";' });
  expect((await duel(dir, [], env)).result.message).toContain("which is an installed copy of the project.");

  write(dir, { "package.json": "{" });
  expect((await duel(dir, [], env)).result.message).toContain("The candidate's package.json cannot be read");
});

test("the Action installs each side's Node and libraries, caches the libraries, and leaves the workspace as it was", async () => {
  const [registry, cache, seen] = [await npmRegistry(), await cacheService(), log()];
  const named = (code) => ({
    ...single("^1.0.0", code),
    "index.js": `exports.seen = "${code} on " + parseInt(process.versions.node) + ", tax " + require("tax").version;`,
  });
  const hosted = await Hosted.start(named("old"));
  hosted.commit("change", { ...named("new"), ".nvmrc": "\uFEFFlts/Krypton\r\n" });
  const name = `node-v24.0.0-${process.platform}-${process.arch}`;
  const archive = archiveOf(name, { "bin/node": `#!/bin/sh\nexec ${toolsBin()}/node "$@"\n` });
  const served = {
    "/index.json": [{ version: "v25.0.0" }, { version: "v24.0.0" }],
    [`/v24.0.0/${name}.tar.gz`]: archive,
    "/v24.0.0/SHASUMS256.txt": Buffer.from(`${createHash("sha256").update(archive).digest("hex")}  ${name}.tar.gz\n`),
  };
  const NODEJS_ORG_MIRROR = await serve(({ url }) => ({ body: served[url.pathname] }));
  const env = { ...QUICK, ...registry.env, ...cache.env, ...seen.env, NODEJS_ORG_MIRROR, RUNNER_TOOL_CACHE: scratch() };
  const event = hosted.pullRequest("change");
  const first = await hosted.run(event, {}, { env });

  expect(first.status, first.log).toBe(0);
  const usual = Number.parseInt(process.versions.node, 10);
  expect(seen.take()).toEqual(["new on 24, tax 1.1.0", `old on ${usual}, tax 1.1.0`]);
  expect(readdirSync(first.workspace)).not.toContain("node_modules");

  registry.requests.length = 0;
  await execute("rm", ["-rf", first.workspace, env.npm_config_cache], "/");
  await execute("mv", [hosted.checkOut(event.env.GITHUB_SHA), first.workspace], "/");
  const second = await hosted.run(event, {}, { env, workspace: first.workspace });
  expect(second.status, second.log).toBe(0);
  expect(registry.requests).toEqual([]);
});

test("duel init writes the usual workflow and a first benchmark that runs", async () => {
  const dir = project({ "package.json": "{}" });
  expect((await duel(dir, ["init"])).stdout).toContain("Created bench/first.mjs");
  expect(readFileSync(join(dir, ".github/workflows/duel.yml"), "utf8")).toMatch(
    /steps:\n +- uses: actions\/checkout@v\d+\n(?: {8}.*\n)* +- uses: duel\/action@v1\n$/,
  );
  const { status, output } = await duel(dir, ["check"]);
  expect([status, output]).toEqual([0, expect.stringContaining("sort")]);
});
