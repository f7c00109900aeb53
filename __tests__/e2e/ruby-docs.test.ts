import { expect, test } from "vitest";
import { compared, rubyFilesOf } from "../support/examples.ts";
import { duel, execute, project } from "../support/projects.ts";

const projectOf = (page) => project(rubyFilesOf(`docs/${page}`));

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
