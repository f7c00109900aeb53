import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { programsOnPath } from "../../../src/system/programs.ts";
import { COUNTS_ONLY, execute, FEW_ROUNDS, project, scratch } from "../../support/projects.ts";
import { pythonBin } from "../../support/tools.js";
import { python } from "./support.ts";

const shop = (more, unused) => `"""A shop."""
from __future__ import annotations

RATE = ${unused}

class Cart:
    def total(self, prices):
        total = sum(prices)${more}
        return total

    def empty(self):
        if RATE:
            return ${unused}

def label(name):
    return name.upper()
`;

const BENCHMARKS = `
from shop import Cart, label
from .prices import PRICES

def test_total(benchmark):
    assert benchmark(Cart().total, PRICES) == 45

def test_label(benchmark):
    benchmark(label, "tea")
`;

test("a slowdown fails with its function and line named, and the report says which changed lines ran", async () => {
  const slow = "\n        for _ in range(300): sorted(prices)";
  const dir = project(
    { "src/shop.py": shop("", 1) },
    {
      "src/shop.py": shop(slow, 2),
      "src/extra.py": "def unused():\n    return 1\n",
      ...{ "tests/__init__.py": "", "tests/prices.py": "PRICES = range(10)\n", "tests/test_shop.py": BENCHMARKS },
    },
  );
  const { status, output, result, benchmark } = await python(dir, [
    ...FEW_ROUNDS,
    "--limit",
    "3",
    "--notice",
    "3",
    "--html",
    "-",
  ]);

  expect(status, output).toBe(1);
  // Each of the 300 lists has room for ten numbers.
  const { unit, frames } = benchmark("tests/test_shop.py::test_total").flame_graphs.allocations;
  const { baseline, candidate } = frames.find(({ line }) => line === 9);
  expect([unit, baseline]).toEqual(["bytes", 0]);
  expect(candidate).toBeGreaterThan(300 * 80);
  expect(benchmark("tests/test_shop.py::test_total")).toMatchObject({
    ...{ kind: "python", file: "tests/test_shop.py", line: 5, reached: true },
    causes: [{ file: "src/shop.py", line: 9, text: expect.stringMatching(/^`Cart.total` .*`sorted` 300 times/) }],
  });
  expect(benchmark("tests/test_shop.py::test_label")).toMatchObject({ passed: true, reached: false });
  expect(result.changed_files).toMatchObject([
    { file: "src/extra.py", ran: [], missed: [1, 2] },
    { file: "src/shop.py", ran: [9], missed: [14], methods: [{ name: "Cart.empty" }] },
  ]);
  expect(result.candidate.python).toMatch(/^python 3\./);
});

test("an import reaches its lines if every call makes it, and not if only the first does", async () => {
  const modules = (value) => ({ "again.py": `VALUE = ${value}\n`, "once.py": `VALUE = ${value}\n` });
  const benchmarks = `import sys
def test_again(benchmark): benchmark(lambda: sys.modules.pop(__import__("again").__name__))
def test_once(benchmark): benchmark(__import__, "once")
`;
  const dir = project({ ...modules(1), "test_a.py": benchmarks }, modules(2));
  const { output, result } = await python(dir, [], COUNTS_ONLY);

  expect(
    result.benchmarks.map(({ reached }) => reached),
    output,
  ).toEqual([true, false]);
});

test("a baseline whose conftest.py fails skips the benchmarks, and does not hold the candidate up", async () => {
  const files = { "conftest.py": "from shop import added\n", "test_a.py": "def test_a(benchmark): benchmark(int)\n" };
  const dir = project({ "shop.py": "" }, { "shop.py": "added = 1\n", ...files });
  const { status, output, result } = await python(dir, [], COUNTS_ONLY);

  expect(status, output).toBe(0);
  expect(result.benchmarks[0].skipped).toContain("cannot import name 'added'");
});

test("a missing Python, or one without pytest, is an error that names the set-up action", async () => {
  const dir = project({ "test_a.py": "def test_a(benchmark): pass\n" });
  const onlyGit = scratch();
  symlinkSync(programsOnPath("git", process.env)[0], join(onlyGit, "git"));
  const without = await python(dir, ["check"], { PATH: onlyGit });
  await execute(join(pythonBin(), "python"), ["-m", "venv", "--without-pip", ".venv"], dir);
  const bare = await python(dir, ["check"]);

  expect([without.status, bare.status]).toEqual([2, 2]);
  expect(without.output).toMatch(/no python3 or python on PATH.*actions\/setup-python/s);
  expect(bare.output).toMatch(/\.venv\/bin\/python has no pytest.*actions\/setup-python/s);
});

test("init writes a benchmark that runs, and a workflow that installs the project", async () => {
  const pyproject =
    '[project]\nname = "shop"\n[project.optional-dependencies]\ntest = ["pytest>=8"]\ndocs = ["sphinx"]\n';
  const dir = project({ "pyproject.toml": pyproject });
  await python(dir, ["init"]);
  const { status, stdout } = await python(dir, ["check"]);
  const { steps } = parse(readFileSync(join(dir, ".github/workflows/duel.yml"), "utf8")).jobs.duel;

  expect(status).toBe(0);
  expect(stdout).toContain("benchmarks/test_first.py::test_example");
  expect(steps.slice(1, -1)).toEqual([
    { uses: "actions/setup-python@v6", with: { "python-version": "3.x" } },
    { run: "pip install -e '.[test]'" },
  ]);
});
