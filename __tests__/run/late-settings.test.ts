import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { programsOnPath } from "../../src/system/programs.ts";
import { project, scratch, write } from "../support/projects.ts";
import { compareIn, configure, counting, gemspec, making, shop } from "../support/versions.ts";

test("settings that can be read only under the bundle choose the benchmarks and the Ruby", async () => {
  const [ruby] = programsOnPath("ruby", process.env);
  const tools = write(scratch(), { ruby: `#!/bin/sh\ntouch "$0.asked"\nexec ${ruby} "$@"\n` });
  const files = {
    ...shop(1),
    Gemfile: 'gem "knobs", path: "knobs"\n',
    "knobs/knobs.gemspec": gemspec("knobs"),
    "knobs/lib/knobs.rb": 'FOLDER = "perf"\n',
    "perf/late.rb": counting("Shop.work", "late"),
    ".duel.rb": `require "knobs"\n${configure('c.benchmarks = "#{FOLDER}/*.rb"', `c.ruby = "${tools}/ruby"`)}`,
  };
  const result = await compareIn(project(files, { "lib/shop.rb": making(2) }), { causes: "0" });
  expect([result.objects("late"), result.benchmarks.length]).toEqual([[1, 2], 1]);
  expect(readdirSync(tools)).toContain("ruby.asked");
});
