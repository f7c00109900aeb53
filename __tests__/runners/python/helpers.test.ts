import { expect, test } from "vitest";
import { project } from "../../support/projects.ts";
import { compareSeeing, witness } from "./support.ts";

test.each([
  ["shop", "benchmarks", ".data"],
  ["shop", "tests", ".data"],
  ["src/shop", "tests", "shop.tests.data"],
])("both sides get the candidate's helpers in %s/%s, and their own code", async (shop, name, module) => {
  const edited = (value) => ({
    [`${shop}/__init__.py`]: `VALUE = ${value}\n`,
    [`${shop}/${name}/data.py`]: `SIZE = ${value}000\n`,
  });
  const dir = project(
    {
      ...edited(1),
      [`${shop}/${name}/__init__.py`]: "",
      [`${shop}/${name}/test_sum.py`]: `from ${module} import SIZE${witness("shop", "shop.VALUE, SIZE")}`,
    },
    { ...edited(2), candidate: "" },
  );
  expect((await compareSeeing(dir)).seen).toEqual(["baseline 1 2000", "candidate 2 2000"]);
});

test("a package that is itself called benchmarks stays each side's own", async () => {
  const core = (value) => ({ "src/benchmarks/core.py": `def value():\n    return ${value}\n` });
  const dir = project(
    {
      ...core(1),
      "src/benchmarks/__init__.py": "",
      "src/benchmarks/test_speed.py": witness("benchmarks.core", "benchmarks.core.value()"),
    },
    { ...core(2), candidate: "" },
  );
  expect((await compareSeeing(dir)).seen).toEqual(["baseline 1", "candidate 2"]);
});
