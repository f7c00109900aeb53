import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const folder = new URL("../../src/ci/", import.meta.url);

test("the code that every forge shares imports nothing of one forge's", () => {
  const imports = readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(".ts") && !file.includes("/"))
    .flatMap((file) => {
      const source = readFileSync(new URL(file, folder), "utf8");
      return [...source.matchAll(/\b(?:from|import)\s*\(?"([^"]+)"/g)].map(([, path]) => ({ file, path }));
    });
  expect(imports).toContainEqual({ file: "checkout.ts", path: "./fetch.ts" });
  expect(imports.filter(({ path }) => /^@(actions|octokit)\/|\/git(hub|lab)\//.test(path))).toEqual([]);
});
