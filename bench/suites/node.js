// Suites of JavaScript benchmarks on published packages, copied from Duel's own node_modules. The runner was not tuned
// on any of them.
import { randomInt } from "node:crypto";
import { join } from "node:path";
import { filesOf, gitProject, repository } from "../support.js";

/** A benchmark makes this many calls, so that one more is 5% more work. */
const TIMES = 20;

function sourcesOf(folder) {
  const files = Object.entries(filesOf(join(repository, "node_modules", folder)));
  return files.filter(([path]) => /\.c?js$/.test(path)).map(([path, text]) => [`lib/${folder}/${path}`, text]);
}

/** Functions and data that no benchmark uses, different every time, which move all that is loaded after them. */
function unrelatedCode() {
  const one = (_, index) =>
    `const text${index} = "${"x".repeat(randomInt(1, 700))}";\n` +
    `globalThis.extra${index} = (a) => [a.name${randomInt(1e6)}, text${index}];\n`;
  return Array.from({ length: randomInt(1, 40) }, one).join("");
}

const HARNESSES = {
  vitest: {
    type: "module",
    file: "lib/work.bench.ts",
    exporting: (name) => `export const ${name}`,
    source: (names) =>
      `import { bench } from "vitest";\nimport * as work from "./work.js";\n${names
        .map((name) => `\nbench("${name}", (): void => {\n  work.${name}();\n});\n`)
        .join("")}`,
  },
  "benchmark.js": {
    type: "commonjs",
    file: "bench/work.js",
    exporting: (name) => `exports.${name}`,
    source: (names) =>
      `const Benchmark = require("benchmark");\nconst work = require("../lib/work.js");\n\nnew Benchmark.Suite()\n${names
        .map((name) => `  .add("${name}", () => { work.${name}(); })\n`)
        .join("")}  .on("cycle", ({ target }) => console.log(target.name, target.hz))\n  .run();\n`,
  },
};

/** @param calls Each benchmark's name, and the expression that it repeats. */
function suiteOf(harness, folders, preamble, calls) {
  const { type, file, exporting, source } = HARNESSES[harness];
  const names = Object.keys(calls);
  const work = (timesOf = () => TIMES, line = "") => {
    const one = (name) =>
      `\n${exporting(name)} = () => {${line}\n  for (let count = 0; count < ${timesOf(name)}; count++) kept[0] = ${calls[name]};\n};\n`;
    return `${preamble}const kept = [{}, 0];\n${names.map(one).join("")}`;
  };
  const changed = (...edits) => ({ "lib/work.js": unrelatedCode() + work(...edits) });
  return {
    harness,
    file,
    create: () =>
      gitProject({
        ...Object.fromEntries(folders.flatMap(sourcesOf)),
        "package.json": JSON.stringify({ name: "suite", type }),
        "lib/work.js": work(),
        [file]: source(names),
      }),
    survey: () => ({ names }),
    /** New code, and a new line on every benchmark's path. */
    harmless: () => ({ candidate: changed(undefined, `\n  kept[1] = ${randomInt(2, 1e6)};`) }),
    slower: (name, percent) => ({
      candidate: changed((each) => (each === name ? (TIMES * (100 + percent)) / 100 : TIMES)),
      target: { name: `${file} > ${name}` },
    }),
  };
}

export const NODE_SUITES = {
  "node-vitest": suiteOf(
    "vitest",
    ["smol-toml/dist", "diff/libesm"],
    `import * as diff from "./diff/libesm/index.js";
import * as toml from "./smol-toml/dist/index.js";
const TABLE = { title: "A list", owner: { name: "Ada", ports: [80, 443] } };
const [BEFORE, AFTER] = ["one two\\nthree four\\nfive six\\n", "one two\\nthree and four\\nfive six\\nseven\\n"];
const PATCH = diff.createPatch("a.txt", BEFORE, AFTER);
`,
    {
      keys: String.raw`toml.parse("a = 1\nb.c = true\nd = 2.5\n")`,
      strings: String.raw`toml.parse('a = "one\\ttwo \\u00e9 three"')`,
      arrays: 'toml.parse("a = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]")',
      dates: 'toml.parse("a = 1979-05-27T07:32:00-08:00")',
      stringify: "toml.stringify(TABLE)",
      characters: 'diff.diffChars("kitten", "sitting")',
      words: "diff.diffWords(BEFORE, AFTER)",
      lines: "diff.diffLines(BEFORE, AFTER)",
      parsePatch: "diff.parsePatch(PATCH)",
      applyPatch: "diff.applyPatch(BEFORE, PATCH)",
    },
  ),
  "node-benchmark-js": suiteOf(
    "benchmark.js",
    ["picomatch", "papaparse"],
    `const picomatch = require("./picomatch/index.js");
const papa = require("./papaparse/papaparse.js");
const isSource = picomatch("src/**/*.{js,ts}");
const CSV = 'name,age,town\\nAda,36,London\\n"Lovelace, A",37,"St ""James"""\\n';
const ROWS = papa.parse(CSV, { header: true }).data;
`,
    {
      match: 'isSource("src/runners/node/pair.ts")',
      scan: 'picomatch.scan("docs/**/[a-z]*.md")',
      star: 'picomatch.makeRe("*.js")',
      braces: 'picomatch.makeRe("src/**/*.{js,ts}")',
      extglob: 'picomatch.parse("!(a|b)/+(c|d).txt")',
      csv: 'papa.parse(CSV, { delimiter: "," })',
      header: 'papa.parse(CSV, { delimiter: ",", header: true, dynamicTyping: true })',
      unparse: "papa.unparse(ROWS)",
    },
  ),
};
