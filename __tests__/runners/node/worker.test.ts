import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { toolsBin } from "../../support/tools.js";
import { LOG, projectWith } from "./support.ts";

const script = (body) => `import { bench, run } from "mitata";\n${body}\nawait run();`;

describe.each([
  ["this Node", () => process.execPath],
  ["Node 24", () => join(toolsBin(), "node")],
])("on %s", (_name, node) => {
  test("a file imports TypeScript, CommonJS, JSON and libraries as its own tools let it", async () => {
    const project = projectWith(
      {
        "tsconfig.json": `\uFEFF{ // Comments are allowed.\r\n "compilerOptions": { "paths": { "@/*": ["./src/*"] }, "experimentalDecorators": true } }`,
        "src/index.ts": 'export * from "./kinds.js";\nexport { Shape, area } from "./shapes";',
        "src/shapes.ts": "export interface Shape { side: number }\nexport const area = ({ side }: Shape) => side ** 2;",
        "src/kinds.ts": `\uFEFFexport enum Kind { Square = 7 }\r\nexport namespace Deep { export const value = "deep"; }\r
          const tag = (made: any) => { made.tag = "tagged"; };\r\n@tag export class Box { constructor(public size: number) {} }`,
        "src/old.cjs": 'exports[["o", "ld"].join("")] = require("./typed").typed;',
        "src/typed.ts": 'export const typed: string = "old";',
        "src/data.json": '{ "count": 3 }',
        "node_modules/dual/package.json": '{ "exports": { "import": "./a.mjs", "require": "./a.cjs" } }',
        "node_modules/dual/a.mjs": 'export default "imported";',
        "a.ts": script(`import { area, Box, Deep, Kind } from "@/index";
          import { old } from "./src/old.cjs";
          import data from "./src/data.json";
          import dual from "dual";
          ${LOG}const { typed } = await import("./src/typed.ts");
          bench("a", () => log([Kind.Square, Deep.value, Box.tag, area({ side: new Box(2).size }), old, typed, data.count, dual, __filename.slice(-4)]));`),
      },
      node(),
    );
    expect(await project.run("a.ts", "a")).toMatchObject({ log: ["7,deep,tagged,4,old,old,3,imported,a.ts"] });
  });

  test("code is optimised before it is timed, and work that is optimised away is named", async () => {
    const project = projectWith(
      {
        "a.mjs": script(`${LOG}
          process.getBuiltinModule("node:v8").setFlagsFromString("--allow-natives-syntax");
          const statusOf = new Function("f", "return %ActiveTierIsTurbofan(f)");
          const point = (x) => ({ x, y: x * 2 });
          const many = () => Array.from({ length: 50 }, (_, index) => point(index));
          bench("away", () => { point(3); });
          bench("kept", function* () { yield many; log(statusOf(many)); });`),
      },
      node(),
    );
    const kept = await project.run("a.mjs", "kept", { n: 200, warm: true });
    expect([kept.log, kept.sample.doubt]).toEqual([["true"], undefined]);
    // Fifty objects of two fields, and their array.
    expect(kept.sample.totals.allocated_bytes / 200).toSatisfy((bytes) => bytes > 2000 && bytes < 3500);
    const away = await project.run("a.mjs", "away", { n: 100_000, warm: true, samples: 20 });
    expect(away.samples.map(({ doubt }) => doubt)).toContainEqual(expect.stringContaining("optimised away"));
  });

  test("what measuring allocates is not the benchmark's", async () => {
    const project = projectWith({ "a.mjs": script('bench("a", () => 1);') }, node());
    const { samples } = await project.run("a.mjs", "a", { samples: 6 });
    expect(samples.at(-1).totals.allocated_bytes).toBeLessThan(1000);
  });
});

test("hooks are not timed, and waiting is not CPU time", async () => {
  const project = projectWith({
    "a.mjs": `import { Bench } from "tinybench";
      import { setTimeout as sleep } from "node:timers/promises";
      await new Bench().add("hooked", () => {}, { beforeEach: () => sleep(500) }).add("waits", () => sleep(200)).run();`,
  });
  const [hooked, waits] = await Promise.all(["hooked", "waits"].map((name) => project.run("a.mjs", name)));
  expect(hooked.sample.elapsed - hooked.sample.totals.wall).toBeGreaterThan(490e6);
  expect(waits.sample.totals.wall - waits.sample.totals.cpu).toBeGreaterThan(150e6);
});

test("an error gives the line of the source, and costs only what comes after it", async () => {
  const project = projectWith({
    "a.ts": `${script('type Unused = string;\n\nbench("raises", () => {\n  throw new RangeError("No.");\n});')}\nmissing();`,
    "syntax.ts": script("const a: = 1;"),
    "lost.mjs": script('bench("never", () => new Promise(() => {}));'),
    "random.mjs": script("bench(String(Math.random()), () => {});"),
  });
  expect(await project.list("a.ts")).toMatchObject({
    names: ["raises"],
    error: expect.stringMatching(/^ReferenceError: missing is not defined\n {2}at a\.ts:8\n.*made-up results/),
  });
  expect(await project.run("a.ts", "raises")).toMatchObject({ raised: true, error: "RangeError: No.\n  at a.ts:5" });
  expect((await project.list("syntax.ts")).error).toContain("syntax.ts:2: Type expected.");
  expect((await project.run("lost.mjs", "never")).error).toContain("waiting for something that will never happen");
  expect((await project.run("random.mjs", "0.5")).error).toContain("A name must be the same in every run.");
});
