import { expect, test } from "vitest";
import { pythonConventions } from "../../../src/runners/python/conventions.ts";
import { workflowSteps } from "../../../src/runners/python/init.ts";
import { requirementsOf } from "../../../src/runners/python/requirements.ts";
import { conventionalFiles } from "../../../src/trees/benchmark-files.ts";
import { scratch, write } from "../../support/projects.ts";

const UV_LOCK = `
[[package]]
name = "shop"
version = "1"
source = { editable = "." }
[[package]]
name = "a"
version = "1.0"
resolution-markers = ["python_full_version < '3.11'", "os_name == 'nt'"]
[[package]]
name = "b"
version = "2"
source = { git = "https://example.invalid/b?branch=main#abc" }
`;

test.each([
  [
    "uv.lock",
    UV_LOCK,
    ["a==1.0 ; python_full_version < '3.11' or os_name == 'nt'", "b @ git+https://example.invalid/b@abc"],
  ],
  ["poetry.lock", '[[package]]\nname = "a"\nversion = "1"\nmarkers = "extra == \\"x\\""\n', ["a==1"]],
  ["pylock.toml", '[[packages]]\nname = "a"\nversion = "1"\n', ["a==1"]],
  ["Pipfile.lock", '{"default": {"a": {"version": "==1"}}, "develop": {"b": {"path": "."}}}', ["a==1"]],
  [
    "requirements/test.txt",
    "-r base.txt\n-e .\n./local\nA_b==1 \\\n  --hash=sha256:0\nc>=2 # why\n",
    ["A_b==1", "c>=2"],
  ],
  [
    "pyproject.toml",
    '[project]\ndependencies = ["a"]\n[dependency-groups]\nx = ["b<2", {include-group = "y"}]',
    ["a", "b<2"],
  ],
  ["pyproject.toml", "[project", []],
  ["setup.cfg", "[options]\ninstall_requires =\n  a>=1\n  b # why\nzip_safe = no\n", ["a>=1", "b"]],
  ["setup.py", `setup(install_requires=[\n  "a[x]>=1", # it's needed\n  'b',\n])`, ["a[x]>=1", "b"]],
])("the requirements in %s are read, however it was saved", (file, text, expected) => {
  for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
    const root = write(scratch(), { [file]: saved });
    expect(requirementsOf({ root, tree: root }).map((it) => it.text)).toEqual(expected);
  }
});

test("benchmark files are found by the fixture or the mark, and not by the word alone", () => {
  const found = {
    "bench/parse.py": "def test_a(\n  size=(1, 2),\n  benchmark: Fixture,\n): pass",
    "tests/a_test.py": "async def test_a(aio_benchmark): pass",
    "tests/test_b.py": "pytestmark = pytest.mark.benchmark",
  };
  const others = {
    "bench/run.py": "def report(benchmark): pass",
    "tests/test_c.py": "def test_benchmark(benchmark_name): benchmark(1)",
    "venv/lib/site-packages/x/test_x.py": "def test_a(benchmark): pass",
  };
  expect(conventionalFiles(write(scratch(), { ...found, ...others }), pythonConventions)).toEqual(Object.keys(found));
});

test("a benchmark file brings its conftest.py files and what it imports", () => {
  const loaded = ["conftest.py", "tests/__init__.py", "tests/data/big.py", "tests/fast/near.py", "tests/util.py"];
  const dir = write(scratch(), {
    ...Object.fromEntries([...loaded, "tests/other.py"].map((file) => [file, ""])),
    "tests/fast/test_a.py": "import os, near\nfrom ..data import (\n  big,\n)\nfrom tests.util import other\n",
  });
  expect([...new Set(pythonConventions.loadedBy(dir, "tests/fast/test_a.py"))].sort()).toEqual(loaded);
});

test("a workflow installs with the tool that the lockfile is for", () => {
  const project = write(scratch(), {
    "uv.lock": "",
    "pyproject.toml": '[dependency-groups]\ntest = ["pytest-codspeed"]',
  });
  expect(workflowSteps({ project, directory: "my api" })).toEqual([
    { uses: "astral-sh/setup-uv@v7" },
    { run: "cd 'my api' && uv sync --group test" },
  ]);
});
