import { expect, test } from "vitest";
import { project } from "../../../support/projects.ts";
import { compareIn, counting, making, shop } from "../../../support/versions.ts";

const theirs = (file) => `File.join(ENV.fetch("DUEL_CANDIDATE_ROOT"), "${file}")`;

test.each([
  ["loads", "lib/till.rb", `load ${theirs("lib/till.rb")}\n${counting()}`],
  ["requires", "tools/till.rb", `require ${theirs("tools/till.rb")}\n${counting()}`],
  ["finds on its load path", "src/till", `$: << ${theirs("src")}\nKernel.load("till", true)\n${counting()}`],
  ["loads in its first call", "till.rb", counting(`once { load ${theirs("till.rb")} }`)],
])("the run stops if the baseline %s the candidate's %s", async (_, file, benchmark) => {
  const before = { ...shop(), [file]: making(1, "Till"), "duel/shop_duel.rb": benchmark };
  const dir = project(before, { [file]: making(2, "Till") });
  expect((await compareIn(dir)).message).toContain(`The baseline loaded ${dir}/${file}, which is the candidate's.`);
});

test("the sides may share an unchanged file, a test's helper and a benchmark's, and load their own code", async () => {
  const shared = ["tools/same.rb", "test/helper.rb", "duel/helper.rb"];
  const benchmark = `${shared.map((file) => `load ${theirs(file)}\n`).join("")}load "tools/till.rb"\n`;
  const changing = (n) => ({ "tools/till.rb": making(n, "Till"), [shared[1]]: `${n}`, [shared[2]]: `${n}` });
  const before = { ...changing(1), [shared[0]]: "", "duel/till_duel.rb": benchmark + counting("Till.work") };
  expect((await compareIn(project(before, changing(2)))).objects()).toEqual([1, 2]);
});
