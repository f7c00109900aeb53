import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { RUBY_LIBRARY } from "../../src/system/installation.ts";
import { run } from "../../src/system/processes.ts";

const options = { cwd: "/", env: { PATH: process.env.PATH } };

test("a flood of output is cut to its last lines", async () => {
  const { ok, how, tail } = await run("sh", ["-c", "seq 1000000; exit 3"], options);
  expect([ok, how]).toEqual([false, "exited with status 3"]);
  expect(tail.text.split("\n")).toEqual(Array.from({ length: 30 }, (_, index) => String(999_971 + index)));
});

test("a program that is not there is reported, not thrown", async () => {
  expect((await run("no-such-program", [], options)).how).toContain("could not be started");
});

// Virtual machines seldom count instructions, so the same calls are tried on a counter that the kernel keeps itself.
test("a worker can read a kernel performance counter", () => {
  const program = `
    page_faults = Duel::Worker::Counter.open([1, 2])
    before = page_faults.read
    "x" * 50_000_000
    print page_faults.read - before`;
  const args = ["-I", RUBY_LIBRARY, "-rduel/worker/linux", "-rduel/worker/counter", "-e", program];
  expect(Number(String(execFileSync("ruby", args)))).toBeGreaterThan(20);
});
