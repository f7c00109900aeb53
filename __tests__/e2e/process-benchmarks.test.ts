import { expect, test } from "vitest";
import { withoutRuby } from "../support/paths.ts";
import { duel, project } from "../support/projects.ts";
import { gemspec } from "../support/versions.ts";

const tool = (steps, megabytes) => `#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) {
  if (argv[1][0] == 'w') for (volatile long i = 0; i < ${steps}; i++);
  if (argv[1][0] == 'm') memset(malloc(${megabytes} << 20), 1, ${megabytes} << 20);
  return 0;
}`;

test("a compiled command is judged with no Ruby file and no Ruby", async () => {
  const dir = project(
    { "tool.c": tool(100_000, 1), ".gitignore": "tool\n", "old.sh": "" },
    { "tool.c": tool(60_000_000, 16), "old.sh": null, "new.sh": "", "fixture.txt": "" },
  );
  const commands = {
    work: "./tool w",
    memory: "./tool m",
    added: "sh new.sh",
    broken: "echo λ is missing; sh old.sh",
    fixture: 'cat "$DUEL_CANDIDATE_ROOT/fixture.txt"',
  };
  const flags = Object.entries(commands).flatMap(([name, command]) => ["--command", `${name}=${command}`]);
  const { status, output, benchmark } = await duel(
    dir,
    ["--build", "cc -o tool tool.c", "--limit", "2", ...flags],
    withoutRuby(),
  );
  expect(status, output).toBe(1);
  expect(benchmark("work").regressed).toContain("cpu");
  expect(benchmark("work").regressed).not.toContain("peak_memory");
  expect(benchmark("memory").regressed).toContain("peak_memory");
  expect(benchmark("added")).toMatchObject({ passed: true, skipped: expect.stringContaining("new.sh") });
  expect(benchmark("broken")).toMatchObject({ passed: false, error: expect.stringContaining("λ is missing") });
  expect(benchmark("fixture")).toMatchObject({ passed: true, skipped: null, error: null });
});

test("duel_process runs code and commands on each version's own library, bundle and environment", async () => {
  const dir = project(
    {
      Gemfile: 'gemspec\ngem "part", path: "part"',
      "shop.gemspec": gemspec("shop"),
      "lib/shop.rb": 'require "part"; def stock = "x" * SIZE',
      "part/part.gemspec": gemspec("part"),
      "part/lib/part.rb": "SIZE = 1",
      "bin/export":
        '#!/usr/bin/env -S ruby --disable-gems\nrequire "part"; abort unless ARGV == ["a b"] && ENV["READY"]',
      ".duel.rb": 'Duel.configure { |c| c.limit = 3; c.prepare(:version) { {"READY" => "1"} } }',
      "duel/shop_duel.rb": `duel_process "boot", code: %(require "shop"; stock)
        duel_process "export", "bin/export", "a b", runs: 2`,
    },
    { "part/lib/part.rb": "SIZE = 20 << 20" },
  );
  const { status, output, benchmark } = await duel(dir, ["--force"]);
  expect(status, output).toBe(1);
  expect(benchmark("boot"), output).toMatchObject({ regressed: ["peak_memory"], kind: "process" });
  expect(benchmark("export"), output).toMatchObject({ passed: true, skipped: null, n: 2 });
});
