import { join } from "node:path";
import { entryAt } from "../../system/files.ts";
import type { FirstBenchmarks } from "../language.ts";
import { manifestIn, NO_MANIFEST, requiredBy } from "./manifest.ts";

const EXAMPLE = `const numbers = Array.from({ length: 1000 }, (_, index) => (index * 7919) % 1000);`;

const FOR_VITEST = `import { bench } from "vitest";

// Import your own code, and call it in place of this example.
${EXAMPLE}

bench("sort", () => {
  numbers.toSorted((a, b) => a - b);
});
`;

const FOR_VITEST_5 = `import { test } from "vitest";

// Import your own code, and call it in place of this example.
${EXAMPLE}

test("numbers", async ({ bench }) => {
  await bench("sort", () => numbers.toSorted((a, b) => a - b)).run();
});
`;

const FOR_TINYBENCH = `import { Bench } from "tinybench";

// Import your own code, and call it in place of this example.
${EXAMPLE}

const bench = new Bench();
bench.add("sort", () => numbers.toSorted((a, b) => a - b));
await bench.run();
console.table(bench.table());
`;

export function howToBegin(project: string): string[] {
  const [path, text] = starterFor(project);
  return [
    "For JavaScript, Duel runs vitest's *.bench.ts files, and scripts that use tinybench, benchmark.js or mitata. " +
      `Name any that it missed with --scripts GLOB, run "duel init", or write ${path}:`,
    text.trim().replace(/^(?=.)/gm, "  "),
  ];
}

export function firstBenchmarks(project: string): FirstBenchmarks {
  const [path, text] = starterFor(project);
  const alone = text === FOR_TINYBENCH ? ["To run it without Duel too, add tinybench to your devDependencies."] : [];
  return { files: { [path]: text }, advice: [`Put calls to your own code in ${path}.`, ...alone] };
}

/** A first benchmark for the project's vitest, or else for tinybench, which Duel can run without installing it. */
function starterFor(project: string): [path: string, text: string] {
  const { vitest } = requiredBy(manifestIn(project) ?? NO_MANIFEST);
  if (vitest === undefined) return ["bench/first.mjs", FOR_TINYBENCH];
  const installed = manifestIn(join(project, "node_modules/vitest"))?.version;
  const isLater = Number(/\d+/.exec(installed ?? vitest)?.[0]) >= 5;
  const ending = entryAt(join(project, "tsconfig.json")) ? "ts" : "mjs";
  return [`bench/first.bench.${ending}`, isLater ? FOR_VITEST_5 : FOR_VITEST];
}
