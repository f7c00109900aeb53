import { expect, test } from "vitest";
import { project } from "../support/projects.ts";
import { compareIn, counting, making, shop } from "../support/versions.ts";

test.each([
  ["helpers", [1, 2]],
  ["myapp/support", [1, 2]],
  ["myapp/test/helper", [2, 2]],
  ["spec_helper", [2, 2]],
])("%s.rb is shared only if its name or its folder says that it is no code under test", async (name, objects) => {
  const benchmark = `require_relative "../${name}"\n${counting("Till.work")}`;
  const files = { ...shop(), "duel/shop_duel.rb": benchmark, [`${name}.rb`]: making(1, "Till") };
  const dir = project(files, { [`${name}.rb`]: making(2, "Till") });
  expect((await compareIn(dir, { force: true })).objects()).toEqual(objects);
});
