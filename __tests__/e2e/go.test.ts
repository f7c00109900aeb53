import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { looping, MODULE, onGo, only, perCall, shop, tests } from "../support/go.ts";
import { COUNTS_ONLY, commit, duel, project, scratch } from "../support/projects.ts";
import { compilersBin } from "../support/tools.js";
import { compareIn, counting, folderCache, making } from "../support/versions.ts";

test("one more allocation is reported in each kind of benchmark, with its line, and without Ruby", async () => {
  const benchmarks = `var table [][]int

func BenchmarkFill(b *testing.B) {
	b.Run("few items", func(b *testing.B) {
		for i := 0; i < b.N; i++ {
			Fill(2)
		}
		b.ReportMetric(3, "items/op")
	})
	b.Run("many", func(b *testing.B) {
		table = nil
		for len(table) < 5000 {
			table = append(table, make([]int, 4))
		}
		for i := 0; i < b.N; i++ {
			Fill(100)
		}
	})
}

func BenchmarkUntimed(b *testing.B) {
	Fill(1)
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
		}
	})
}
`;
  const dir = project(
    { ...MODULE, "shop.go": shop(), "shop_test.go": tests(benchmarks) },
    {
      "shop.go": `\ufeff${shop("\tkept = new(int)\n", "\nfunc Count() int {\n\treturn 1\n}\n")}`.replaceAll(
        "\n",
        "\r\n",
      ),
      // The baseline cannot compile these, nor then the imports of the second, and still runs the rest.
      "shop_test.go": tests(`${benchmarks}\n${looping("Count", "Count()")}`),
      "count_test.go": `package shop\n\nimport (\n\t"fmt"\n\t"testing"\n)\n\nfunc TestCount(t *testing.T) { fmt.Print(Count()) }\n`,
    },
  );
  const { status, result, benchmark, output } = await duel(dir, ["--causes", "20"], onGo());
  expect([status, result.candidate.ruby, result.baseline.go], output).toEqual([1, null, result.candidate.go]);
  expect(result.candidate.go).toMatch(/^go 1\.\d+/);

  const few = benchmark("BenchmarkFill/few_items");
  expect(few).toMatchObject({ kind: "go", file: "shop_test.go", line: 7, reached: true, notes: [] });
  expect(few.regressed).toEqual(["allocations", "allocated_bytes"]);
  expect([perCall(few), perCall(few, "allocated_bytes"), perCall(few, "items/op")]).toEqual([
    [2, 3],
    [16, 24],
    [3, 3],
  ]);
  expect(few.causes[0]).toMatchObject({ file: "shop.go", line: 9, text: expect.stringMatching(/^`Fill` .*allocates/) });
  expect(few.flame_graphs.allocations.frames).toContainEqual(expect.objectContaining({ method: "Fill", line: 9 }));
  // Its set-up is timed, and is not counted.
  const many = benchmark("BenchmarkFill/many");
  expect([perCall(many), many.regressed, many.noticed[0]]).toEqual([[100, 101], [], "allocations"]);
  expect(benchmark("BenchmarkUntimed")).toMatchObject({ passed: true, reached: false });
  expect(benchmark("BenchmarkCount")).toMatchObject({
    dropped: false,
    skipped: expect.stringContaining("undefined: Count"),
  });
});

test("a benchmark that needs new code runs as the baseline has it, and those that are gone are named", async () => {
  const dir = project(
    {
      ...MODULE,
      "perf/shop.go": shop(),
      "perf/old_test.go": tests(looping("Fill", "Fill(1)") + looping("Gone", "Fill(1)")),
      "other/other_test.go": tests(looping("Other", ""), "other"),
    },
    {
      "perf/shop.go": shop("\tkept = new(int)\n", "\nconst One = 1\n"),
      "perf/old_test.go": null,
      "perf/new_test.go": tests(looping("Fill", "Fill(One)")),
      "other/other_test.go": null,
    },
  );
  const { result, benchmark, output } = await duel(dir, ["--causes", "0"], onGo());
  expect(perCall(benchmark("perf.BenchmarkFill")), output).toEqual([1, 2]);
  expect(benchmark("perf.BenchmarkFill").notes[0]).toContain("both sides ran the baseline's");
  expect(result.removed.sort()).toEqual(["other.BenchmarkOther", "perf.BenchmarkGone"]);
});

test("duel check tells how each benchmark or package fails, and runs the others", async () => {
  const dir = project({
    ...MODULE,
    "shop_test.go": tests(`func BenchmarkAll(b *testing.B) {
	b.Run("fatal", func(b *testing.B) { b.Fatal("no stock") })
	b.Run("panic", func(b *testing.B) { panic("no till") })
	b.Run("crash", func(b *testing.B) { go panic("no shop"); select {} })
	b.Run("skip", func(b *testing.B) { b.Skip() })
	b.Run("sound", func(b *testing.B) {})
}`).replaceAll("\n", "\r\n"),
    "bad/bad_test.go": tests(looping("Bad", "missing()"), "bad"),
    "tagged/tagged_test.go": `//go:build slow\n\n${tests(looping("Tagged", ""), "tagged")}`,
    "nested/go.mod": "module example.test/nested\n",
    "nested/nested_test.go": tests(looping("Nested", ""), "nested"),
  });
  const json = join(scratch(), "checked.json");
  await duel(dir, ["check", "--json", json], onGo());
  const errors = JSON.parse(readFileSync(json, "utf8")).benchmarks.map(({ name, error }) => [name, error]);
  expect(Object.fromEntries(errors)).toEqual({
    "bad/bad_test.go": expect.stringContaining("undefined: missing"),
    "BenchmarkAll/fatal": "shop_test.go:6: no stock",
    "BenchmarkAll/panic": expect.stringMatching(/^panic: no till\n.*shop_test\.go:7/),
    "BenchmarkAll/crash": expect.stringContaining("panic: no shop"),
    "BenchmarkAll/sound": null,
  });
});

test("duel init gives a module a benchmark and a workflow that sets Go up, whose lack is a clear error", async () => {
  const dir = project({ ...MODULE, "shop.go": shop() });
  expect((await duel(dir, ["list"], onGo())).stderr).toContain("func BenchmarkExample");
  await duel(dir, ["init"], onGo());
  const { steps } = parse(readFileSync(join(dir, ".github/workflows/duel.yml"), "utf8")).jobs.duel;
  expect(steps.map(({ uses }) => uses.split("@")[0])).toEqual(["actions/checkout", "actions/setup-go", "duel/action"]);
  expect((await duel(dir, ["list"], onGo())).stdout).toMatch(/^BenchmarkExample +duel_test\.go:9$/m);
  const { status, result } = await duel(dir, [], only());
  expect([status, result.unprepared, result.message]).toEqual([2, null, expect.stringContaining("actions/setup-go")]);
});

test("a project with Ruby benchmarks gains Go's only through runners, and then has one report", async () => {
  const dir = project({
    ...MODULE,
    "shop.go": shop(),
    "shop_test.go": tests(looping("Fill", "Fill(1)")),
    "lib/shop.rb": making(1),
    "duel/shop_duel.rb": `require "shop"\n${counting()}`,
  });
  const env = { ...COUNTS_ONLY, PATH: `${compilersBin()}:${process.env.PATH}` };
  expect((await duel(dir, ["list"], env)).stdout).not.toContain("Benchmark");
  commit(dir, { ".duel.toml": 'runners = ["go"]\n' });
  const markdown = join(scratch(), "report.md");
  const { result } = await duel(dir, ["--markdown", markdown], env);
  expect(result.benchmarks.map(({ kind, passed }) => [kind, passed])).toEqual([
    ["ruby", true],
    ["go", true],
  ]);
  expect(readFileSync(markdown, "utf8")).toContain(`\`${result.candidate.ruby}\` · \`${result.candidate.go}\``);
});

test("a baseline that would be built from the candidate's folder is refused", async () => {
  const dir = project(
    {
      "go.mod": `${MODULE["go.mod"]}require example.test/lib v0.0.0\nreplace example.test/lib => ../project/lib\n`,
      "shop_test.go": tests(`import lib "example.test/lib"\n\n${looping("Fill", "lib.Fill(1)")}`),
      "lib/go.mod": "module example.test/lib\n",
      "lib/shop.go": shop(),
    },
    { "lib/shop.go": shop("\tkept = new(int)\n") },
  );
  const { status, result } = await duel(dir, [], onGo());
  expect([status, result.message]).toEqual([2, expect.stringContaining("lib, which is the candidate's")]);
});

test("each side has its own requirements, and a new checkout restores the build cache", async () => {
  const requiring = (version) =>
    `${MODULE["go.mod"]}require example.test/lib v${version}.0.0\nreplace example.test/lib => ./lib${version}\n`;
  const dir = project(
    {
      "go.mod": requiring(0),
      "shop_test.go": tests(`import lib "example.test/lib"\n\n${looping("Fill", "lib.Fill(1)")}`),
      ...{ "lib0/go.mod": "module example.test/lib\n", "lib0/shop.go": shop() },
      ...{ "lib1/go.mod": "module example.test/lib\n", "lib1/shop.go": shop("\tkept = new(int)\n") },
    },
    { "go.mod": requiring(1) },
  );
  const front = { env: onGo(), cache: folderCache() };
  const first = await compareIn(dir, { limit: "100" }, front);
  rmSync(join(dir, "tmp"), { recursive: true });
  const second = await compareIn(dir, { limit: "100" }, front);
  expect([first, second].map(({ objects, steps }) => [objects("BenchmarkFill"), steps.includes("Installing")])).toEqual(
    [
      [[1, 2], true],
      [[1, 2], false],
    ],
  );
});
