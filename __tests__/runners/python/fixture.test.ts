import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../../support/projects.ts";
import { python } from "./support.ts";

/** Each `ok_` test asserts what the real plugins promise it. */
const TESTS = `
import asyncio, gc, sys, time
import pytest

@pytest.fixture(scope="module")
def setups(count=[]):
    count.append(1)
    return count

def test_ok_call(benchmark, setups, tmp_path):
    assert benchmark(int, "ff", base=16) == 255
    assert sys.gettrace() is None and tmp_path.is_dir()

def test_ok_decorator(benchmark, setups):
    @benchmark
    def result():
        return 3
    benchmark.extra_info["size"] = 1
    assert (result, setups) == (3, [1])

@pytest.mark.benchmark(group="sums", min_rounds=3)
@pytest.mark.parametrize("size", [1, 2])
class TestGroup:
    def test_ok_sum(self, benchmark, size):
        assert (benchmark(sum, [size]), benchmark.group) == (size, "sums")

def test_ok_setup(benchmark):
    left = []
    def setup():
        time.sleep(0.05)
        return ([1],), {}
    assert benchmark.pedantic(list.pop, setup=setup, teardown=left.extend, rounds=2) == 1
    assert left == []

def test_ok_codspeed_setup(codspeed_benchmark):
    codspeed_benchmark.pedantic(list.pop, args=([],), setup=lambda items: items.append(1))

def test_ok_once(benchmark):
    assert benchmark.pedantic([7].pop, rounds=1, iterations=1) == 7

def test_ok_latest(benchmark):
    made = []
    assert benchmark(lambda: made.append(1) or len(made)) == len(made)

def test_ok_class(benchmark, pytestconfig):
    from pytest_benchmark.fixture import BenchmarkFixture
    assert isinstance(benchmark, BenchmarkFixture) and pytestconfig.pluginmanager.hasplugin("benchmark")
    benchmark(int)

def test_ok_collector(benchmark):
    assert benchmark(gc.get_threshold)[0] <= 2000

def test_ok_stats(benchmark):
    assert benchmark.stats is None
    benchmark(int)
    assert benchmark.stats["mean"] < 0

@pytest.mark.codspeed_benchmark
def test_ok_whole(setups):
    assert setups == [1]

@pytest.mark.codspeed_benchmark
@pytest.mark.asyncio
async def test_ok_whole_async():
    await asyncio.sleep(0)

@pytest.mark.skip
def test_left_out(benchmark): pass

def test_ordinary(): pass

def test_bad_call(benchmark):
    benchmark(lambda: 1 / 0)

def test_bad_result(benchmark):
    assert benchmark(int) == 1

def test_bad_unused(benchmark): pass

def test_bad_fixture(benchmark, missing): pass

def test_bad_exit(benchmark):
    benchmark(__import__("os")._exit, 3)

def test_ok_after(benchmark):
    benchmark(int)
`;

const SETTINGS = `[pytest]
addopts = -n 2 --cov --junitxml=report.xml --benchmark-skip --benchmark-sort name --strict-markers -m "not benchmark"
filterwarnings = error
asyncio_default_fixture_loop_scope = function
`;

test("every way to use the fixture runs, under settings that are meant for ordinary tests", async () => {
  const dir = project({
    "pytest.ini": SETTINGS,
    "conftest.py": "def pytest_benchmark_update_json(config): pass\n",
    "test_a.py": `\uFEFF${TESTS.replaceAll("\n", "\r\n")}`,
    "test_b.py": "import absent\ndef test_b(benchmark): pass\n",
  });
  const { status, stdout } = await python(dir, ["check", "--json", "-"]);
  const { benchmarks } = JSON.parse(stdout);
  const named = Object.fromEntries(benchmarks.map((it) => [it.name.replace("test_a.py::", ""), it]));
  const errors = Object.entries(named).flatMap(([name, { error }]) => (error ? [[name, error]] : []));

  expect(status).toBe(1);
  expect(Object.fromEntries(errors)).toEqual({
    "test_b.py": "ModuleNotFoundError: No module named 'absent'\n  test_b.py:1 in <module>: import absent",
    test_bad_call: expect.stringMatching(/^ZeroDivisionError: division by zero\n {2}test_a.py:\d+ in <lambda>/),
    test_bad_result: expect.stringContaining("assert benchmark(int) == 1"),
    test_bad_unused: "The test did not call benchmark.",
    test_bad_fixture: "There is no fixture named missing.",
    test_bad_exit: expect.stringContaining("The worker exited with status 3."),
  });
  expect(Object.keys(named).filter((name) => !/bad|\.py/.test(name))).toEqual([
    ...["test_ok_call", "test_ok_decorator", "TestGroup::test_ok_sum[1]", "TestGroup::test_ok_sum[2]", "test_ok_setup"],
    ..."codspeed_setup once latest class collector stats whole whole_async after"
      .split(" ")
      .map((it) => `test_ok_${it}`),
  ]);
  expect(named.test_ok_setup.measures.find(({ name }) => name === "wall").value).toBeLessThan(50e6);
  expect(readdirSync(dir).sort()).toEqual([".git", "conftest.py", "pytest.ini", "test_a.py", "test_b.py", "tmp"]);
});

test("if every benchmark is left out, each file says why", async () => {
  const dir = project({
    "test_a.py": "import pytest\npytest.importorskip('absent')\ndef test_a(benchmark): pass\n",
    "test_b.py": "import pytest\n@pytest.mark.skip('no GPU')\ndef test_b(benchmark): pass\n",
    "test_c.py": "import pytest\n@pytest.mark.benchmark\ndef test_c(): pass\n",
  });
  const { status, output } = await python(dir, ["check"]);

  expect(status).toBe(1);
  expect(output).toMatch(/could not import 'absent'.*Skipped: no GPU.*Install pytest-codspeed/s);
});

test("a conftest.py that raises is named", async () => {
  const dir = project({ "conftest.py": "raise KeyError(1)\n", "test_a.py": "def test_a(benchmark): pass\n" });
  const { status, output } = await python(dir, ["list"]);

  expect(status).toBe(2);
  expect(output).toMatch(/KeyError: 1\s+conftest\.py:1/);
});
