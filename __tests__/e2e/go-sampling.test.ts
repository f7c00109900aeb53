import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { looping, MODULE, onGo, perCall, shop, tests } from "../support/go.ts";
import { duel, project, scratch } from "../support/projects.ts";

const spin = (times = 1) => `
func Spin(steps int) {
	sum := 1
	for i := 0; i < ${times}*steps; i++ {
		sum = sum*3 + i
	}
	if sum == 0 {
		kept = nil
	}
}
`;

test("an input late in a rotation is reached, though each sample counts from zero", async () => {
  const serving = (last) =>
    shop("", `${spin()}\nfunc Serve(kind int) {\n\tSpin(2e6)\n\tFill(1 + kind/15*${last})\n}\n`);
  const benchmarks = `func BenchmarkCounted(b *testing.B) {
	for i := 0; i < b.N; i++ {
		Serve(i % 16)
	}
}

func BenchmarkLooped(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		Serve(i % 16)
	}
}
`;
  const dir = project(
    { ...MODULE, "shop.go": serving(0), "shop_test.go": tests(benchmarks) },
    { "shop.go": serving(500) },
  );
  const { result, output } = await duel(dir, ["--causes", "0"], onGo());
  // Whether the objects fail the run or are only noticed depends on the timing.
  const reported = result.benchmarks.filter((it) => [...it.regressed, ...it.noticed].includes("allocations"));
  expect(reported, output).toHaveLength(2);
});

test("a sub-benchmark that runs alone has what its siblings left it, apart from those that fail", async () => {
  const benchmarks = `func BenchmarkStock(b *testing.B) {
	count := 0
	b.Run("crash", func(b *testing.B) { go panic("no shop"); select {} })
	b.Run("count", func(b *testing.B) { count = 3 })
	b.Run("fatal", func(b *testing.B) { count = 7; b.Fatal("no till") })
	b.Run("fill", func(b *testing.B) {
		for b.Loop() {
			Fill(count)
		}
	})
}
`;
  const dir = project(
    { ...MODULE, "shop.go": shop(), "shop_test.go": tests(benchmarks) },
    { "shop.go": shop().replace("i < count", "i < 2*count") },
  );
  const { status, benchmark, output } = await duel(dir, ["--filter", "fill", "--causes", "0"], onGo());
  expect([status, perCall(benchmark("BenchmarkStock/fill"))], output).toEqual([1, [3, 6]]);
});

test("goroutines that work at once keep their cores where each iteration stops the timer", async () => {
  const benchmarks = `import ("runtime"; "sync")

func BenchmarkBoth(b *testing.B) {
	for i := 0; i < b.N; i++ {
		b.StopTimer()
		b.StartTimer()
		var ready, done sync.WaitGroup
		ready.Add(3)
		done.Add(3)
		for range 3 {
			go func() {
				// Each has a thread of its own, however busy the machine is.
				runtime.LockOSThread()
				defer runtime.UnlockOSThread()
				ready.Done()
				ready.Wait()
				Spin(2e6)
				done.Done()
			}()
		}
		done.Wait()
	}
	b.ReportMetric(float64(runtime.GOMAXPROCS(0)), "cores")
}
`;
  const dir = project({ ...MODULE, "shop.go": shop("", spin()), "shop_test.go": tests(benchmarks) });
  const { benchmark, output } = await duel(dir, ["--base", "HEAD", "--force"], { ...onGo(), GOMAXPROCS: "3" });
  expect(perCall(benchmark("BenchmarkBoth"), "cores"), output).toEqual([3, 3]);
});

test("a slowdown is confirmed over new layouts, and its function is named", async () => {
  const log = join(scratch(), "addresses");
  const main = `import ("fmt"; "os")

func TestMain(m *testing.M) {
	log, _ := os.OpenFile(${JSON.stringify(log)}, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	fmt.Fprintf(log, "%p\\n", Spin)
	m.Run()
}
`;
  const dir = project(
    { ...MODULE, "shop.go": shop("", spin()), "shop_test.go": tests(`${main}\n${looping("Spin", "Spin(1e4)")}`) },
    { "shop.go": shop("", spin(20)) },
  );
  const { benchmark, output } = await duel(dir, ["--causes", "20"], { ...onGo(), DUEL_LIMIT: "3", DUEL_NOTICE: "3" });
  const { regressed, causes } = benchmark("BenchmarkSpin");
  expect(regressed, output).toContain("cpu");
  expect(causes[0]).toMatchObject({ file: "shop.go", text: expect.stringMatching(/^`Spin` /) });
  expect(new Set(readFileSync(log, "utf8").split("\n")).size).toBeGreaterThan(10);
});
