import { expect, test } from "vitest";
import { timingLimits } from "../../../src/engine/limits.ts";
import { CPU } from "../../../src/engine/method.ts";
import { linkCommandIn } from "../../../src/runners/go/linker.ts";
import { leastLimit, metricSettings } from "../../../src/runners/go/measures.ts";
import { collectorFor, commonPace, UNKNOWN_PACE } from "../../../src/runners/go/pace.ts";

test("the linker's command is repeated with flags that come after its own", () => {
  const output = `WORK=/tmp/a b
cat >/tmp/a b/b001/importcfg.link << 'EOF' # internal
GOROOT='/my go' "/my go/pkg/tool/linux_amd64/link" -o $WORK/b001/x.test -importcfg $WORK/b001/importcfg.link -X "main.v=\\"1 2\\"" $WORK/b001/_pkg_.a
mv $WORK/b001/x.test out
`;
  expect(linkCommandIn(output)?.(["-o", "new"])).toEqual([
    ...["/my go/pkg/tool/linux_amd64/link", "-o", "/tmp/a b/b001/x.test", "-importcfg", "/tmp/a b/b001/importcfg.link"],
    ...["-X", 'main.v="1 2"', "-o", "new", "/tmp/a b/b001/_pkg_.a"],
  ]);
  expect(linkCommandIn("WORK=/tmp/a\n")).toBeUndefined();
});

test.each([
  [2, false, {}, 1.25],
  [20, false, {}, 1.05],
  [20, true, {}, 1.07],
  [2, false, { limit: 1.03 }, 1.03],
])("an iteration of %d ns, with one layout %s and settings %o, has the limit %d", (timed, hasOneLayout, run, limit) => {
  const benchmark = { leastLimit: leastLimit({ ...UNKNOWN_PACE, timed }, hasOneLayout) };
  const limits = timingLimits(CPU, {}, { run, benchmark, twins: false, nativeChange: false });
  expect(limits.limit).toBe(limit);
});

test("of a benchmark's own metrics, only times can fail it", () => {
  const rates = ["items/s", "ops_per_sec", "rows-per-s", "opsPerSec", "MB/s/core", "hits_per_ms"];
  const benchmark = {
    pace: { totals: ["cpu", "B/op", "ns/op", "p99-ms", "user-sec/op", "hits/op", "ops_sec", ...rates] },
  };
  expect(metricSettings([benchmark])).toEqual({
    "p99-ms": { kind: "ratio", unit: "ms", limit: 1.1, across: false },
    "ns/op": { kind: "ratio", unit: "ns", limit: 1.1, across: false },
    "user-sec/op": { kind: "ratio", unit: "s", limit: 1.1, across: false },
    ops_sec: { kind: "counted", fails: false },
    "hits/op": { kind: "counted", fails: false },
  });
});

test("the collector runs in a sample that would leave too much garbage on either side", () => {
  const pace = commonPace({ ...UNKNOWN_PACE, mostHeld: 500 }, { ...UNKNOWN_PACE, mostHeld: 30 });
  expect([collectorFor(pace, 20), collectorFor(pace, 400)]).toEqual(["held", "on"]);
});
