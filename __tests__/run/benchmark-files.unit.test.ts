import { expect, test } from "vitest";
import { findBenchmarkFiles } from "../../src/run/benchmark-files.ts";
import { languagesFor } from "../../src/runners/all.ts";
import { parseOptions } from "../../src/settings/options.ts";
import { resolveSettings } from "../../src/settings/resolve.ts";
import { scratch, write } from "../support/projects.ts";

const OTHERS = {
  "go.mod": "module shop\n",
  "a_test.go": "func BenchmarkA(b *testing.B) {}\n",
  "b_test.go": "func TestB(t *testing.T) {}\n",
  "vendor/x/c_test.go": "func BenchmarkC(b *testing.B) {}\n",
  "test_a.py": "def test_a(benchmark):\n    benchmark(int)\n",
  "perf/ips.rb": "",
  "perf/cases.py": "",
};
const RUBY = { "duel/a_duel.rb": "" };

test.each([
  [{}, {}, ["go a_test.go", "python test_a.py"]],
  [RUBY, {}, ["ruby duel/a_duel.rb"]],
  [{}, { command: ["a=true"] }, []],
  [{}, { runners: "Python" }, ["python test_a.py"]],
  [RUBY, { runners: "go, python" }, ["go a_test.go", "python test_a.py", "ruby duel/a_duel.rb"]],
  [{}, { scripts: ["perf/*"] }, ["python perf/cases.py", "ruby perf/ips.rb"]],
  [{}, { scripts: ["!*.go"] }, ["python test_a.py"]],
])("with the files %j and the flags %j, these run: %j", (files, flags, expected) => {
  const candidate = write(scratch(), { ...OTHERS, ...files });
  const settings = resolveSettings(parseOptions({ candidate, ...flags }, String, {}), {});
  const found = findBenchmarkFiles(languagesFor(candidate, { env: {} }), settings);
  const named = Object.entries(found).flatMap(([name, own]) =>
    [...own.files, ...own.scripts].map((it) => `${name} ${it}`),
  );
  expect(named.sort()).toEqual(expected);
});
