import { expect, test } from "vitest";
import { deservesComment, failsStep } from "../../src/ci/policy.ts";
import {
  benchmark,
  broken,
  dropped,
  failing,
  noticed,
  noticedAcross,
  result,
  samples,
  slowerAcross,
  timing,
} from "../support/results.ts";

const { pass, regression, accepted, error, nothing } = samples;
const results = {
  ...{ pass, regression, accepted, error, nothing },
  improvement: result([benchmark("layout", { timed: { cpu: timing(0.8) } })]),
  across: result([benchmark("parse")], { across: slowerAcross }),
  raised: result([failing("export", "boom")]),
  noticed: result([noticed("parse")]),
  noticedAcross: result([benchmark("parse")], { across: noticedAcross }),
  broken: result([benchmark("parse"), broken("export", "boom")]),
  dropped: result([benchmark("parse"), dropped("export", "boom")]),
  removed: { ...pass, removed: ["export"] },
  edited: { ...nothing, edited_settings: [".duel.rb"] },
};
const NEWS = ["accepted", "improvement", "noticed", "noticedAcross", "broken", "dropped", "removed", "edited"];
const BAD = ["regression", "error", "across", "raised"];

const those = (holds) => new Set(Object.keys(results).filter((name) => holds(results[name])));

test.each([
  ["never", []],
  ["failures", BAD],
  ["changes", [...BAD, ...NEWS]],
  ["results", [...BAD, ...NEWS, "pass"]],
  ["always", Object.keys(results)],
])("comment: %s posts for %j", (mode, expected) => {
  expect(those((it) => deservesComment(it, mode))).toEqual(new Set(expected));
});

test.each([
  ["every-run", "push", BAD],
  ["pull-requests", "pull-request", BAD],
  ["pull-requests", "merge-queue", BAD],
  ["pull-requests", "push", ["error", "raised"]],
  ["never", "pull-request", []],
])("fail-on: %s, started by %s, fails on %j", (failOn, kind, expected) => {
  expect(those((it) => failsStep(it, failOn, { trigger: { kind } }))).toEqual(new Set(expected));
});
