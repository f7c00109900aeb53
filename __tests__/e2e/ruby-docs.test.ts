import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { duel, execute, project, repository } from "../support/projects.ts";

/** A page's Ruby examples as a project. Each starts by naming its file, and those of one file are joined. */
function projectOf(page) {
  const files = {};
  for (const [, code] of readFileSync(join(repository, "docs", page), "utf8").matchAll(/^```ruby\n(.*?)^```$/gms)) {
    const [, name] = code.match(/^# (\S+\.rb)\n/);
    files[name] = (files[name] ?? "") + code;
  }
  return project(files);
}

async function compared(dir) {
  const { status, output, result } = await duel(dir, ["--force", "--limit", "4"]);
  expect(status, output).toBe(0);
  for (const benchmark of result.benchmarks) expect(benchmark).toMatchObject({ skipped: null, error: null });
  return result.benchmarks;
}

test("the examples of benchmarks run", async () => {
  const names = (await compared(projectOf("benchmarks.md"))).map(({ name }) => name);
  expect(names.sort()).toEqual(["boot", "check out", "save", "search", "total"]);
});

test("the examples of prepare blocks and metrics run", async () => {
  const [{ counted, details, n }] = await compared(projectOf("extending.md"));
  expect(counted).toMatchObject({
    file_reads: { candidate: n },
    raises: { candidate: 0 },
    allocations: { tolerance: 2 },
  });
  expect(details.file_reads.candidate).toBe("in prices: prices.txt");
});

test("the example plugin runs, and passes its tests", async () => {
  const dir = projectOf("writing-a-plugin.md");
  const [{ counted, n }] = await compared(dir);
  expect(counted.logs_lines.candidate).toBe(n);

  const library = (await duel(dir, ["ruby-path"])).stdout.trim();
  const { output } = await execute("ruby", ["-Ilib", `-I${library}`, "test/logs_test.rb"], dir);
  expect(output).toMatch(/1 runs, \d+ assertions, 0 failures, 0 errors/);
});
