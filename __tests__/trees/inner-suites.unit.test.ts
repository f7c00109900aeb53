import { expect, test } from "vitest";
import { goConventions } from "../../src/runners/go/conventions.ts";
import { nodeConventions } from "../../src/runners/node/conventions.ts";
import { pythonConventions } from "../../src/runners/python/conventions.ts";
import { rubyConventions } from "../../src/runners/ruby/conventions.ts";
import { suiteFilesOf } from "../../src/trees/suite-files.ts";
import { scratch, write } from "../support/projects.ts";

const OF_SUFFIX = { py: [pythonConventions], ts: [nodeConventions], go: [goConventions], rb: [] };

/** Whether both sides get the candidate's `file`. */
function isShared(benchmark, text, file, others = {}, watch = []) {
  const project = write(scratch(), { [benchmark]: text, [file]: "def work(): pass # function", ...others });
  const settings = { project, watch: ["lib", "ext", ...watch], benchmarks: [], scripts: [] };
  const suite = suiteFilesOf(settings, [rubyConventions, ...OF_SUFFIX[benchmark.split(".").at(-1)]], [benchmark]);
  return suite.files.includes(file) || suite.isInput(file);
}

const PY = "import shop.cart\nfrom . import data";
const CART = { "shop/__init__.py": "", "shop/cart.py": "class Cart: pass" };
const TS = 'import "../cart.ts"; import "./data.ts"';
const RB = 'require_relative "data"';

test.each([
  ["shop/benchmarks/test_a.py", PY, "shop/benchmarks/data.py", CART],
  ["shop/benchmarks/test_a.py", PY, "shop/benchmarks/data.py", { "shop/benchmarks/data.py": "SIZE = 1" }],
  ["shop/benchmarks/test_a.py", "from shop.tests import data", "shop/tests/data.py"],
  ["shop/tests/benchmarks/test_a.py", "from .. import data", "shop/tests/data.py"],
  ["shop/performance/tests/test_a.py", PY, "shop/performance/tests/data.py"],
  ["shop/tests/test_a.py", 'pytest_plugins = ["shop.tests.plugin"]', "shop/tests/plugin.py"],
  ["shop/tests/test_a.py", PY, "shop/tests/data.py", { "setup.py": 'setup(packages=["shop.tests"])' }],
  ["src/shop/benchmarks/test_a.py", "import shop.tests.data", "src/shop/tests/data.py"],
  ["src/shop/tests/fast/test_a.py", "", "src/shop/tests/orders.json"],
  ["app/tests/test_a.py", PY, "app/tests/data.py"],
  ["lib/shop/tests/test_a.py", PY, "lib/shop/tests/data.py"],
  ["src/benchmarks/a.bench.ts", TS, "src/benchmarks/data.ts", { "src/cart.ts": "class Cart {}" }],
  ["src/__tests__/a.bench.ts", TS, "src/__tests__/data.ts"],
  ["gems/shop/bench/a_duel.rb", RB, "gems/shop/bench/data.rb", { "gems/shop/shop.gemspec": "" }],
])("%s, with %j, shares %s", (...given) => {
  expect(isShared(...given)).toBe(true);
});

const IN_SHOP = ["shop/benchmarks/test_a.py", PY, "shop/benchmarks/data.py"];

test.each([
  [
    "the code imports its folder",
    ...IN_SHOP,
    { ...CART, "shop/cart.py": "from .benchmarks import data\nclass Cart: pass" },
  ],
  ["another package does", ...IN_SHOP, { ...CART, "web/a.py": "import shop.benchmarks.data" }],
  [
    "the code imports it by name",
    ...IN_SHOP,
    { ...CART, "shop/cart.py": 'load(f"shop.benchmarks.{name}")\nclass Cart: pass' },
  ],
  ["it is tested from elsewhere", ...IN_SHOP, { ...CART, "tests/test_b.py": "import shop.benchmarks.data" }],
  ["a test is named after it", ...IN_SHOP, { ...CART, "shop/benchmarks/test_data.py": "" }],
  ["there is nothing else to measure", ...IN_SHOP, { "shop/__init__.py": "" }],
  ["it is watched", ...IN_SHOP, CART, ["shop/benchmarks/data.py"]],
  [
    "its folder has tests",
    "shop/benchmarks/tests/test_a.py",
    "import shop.cart\nfrom .. import data",
    IN_SHOP[2],
    CART,
  ],
  ["its folder has no benchmarks", "tests/test_a.py", "import shop.cart, shop.test.data", "shop/test/data.py", CART],
  ["it is in testing", "shop/testing/test_a.py", PY, "shop/testing/data.py", CART],
  ["it is in performance", "shop/performance/test_a.py", PY, "shop/performance/data.py", CART],
  [
    "the code imports its tests",
    "shop/tests/test_a.py",
    PY,
    "shop/tests/data.py",
    { "shop/a.py": "import shop.tests.data" },
  ],
  [
    "an alias leads to it",
    "src/bench/a.bench.ts",
    TS,
    "src/bench/data.ts",
    { "src/cart.ts": 'import "@/bench/data"; class Cart {}' },
  ],
  ["its folder is a project", "py/bench/test_a.py", PY, "py/bench/data.py", { ...CART, "py/bench/setup.py": "" }],
  ["Ruby may autoload it", "app/models/tests/a_duel.rb", RB, "app/models/tests/data.rb"],
  ["Go compiles it", "shop/tests/a_test.go", "", "shop/tests/data.go"],
])("a file may be code under test if %s", (_, ...given) => {
  expect(isShared(...given)).toBe(false);
});
