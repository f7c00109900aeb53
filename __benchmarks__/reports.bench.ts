import { bench, describe } from "vitest";
import { benchmark, links, result, timing } from "../__tests__/support/results.ts";
import { renderComment } from "../src/report/comment.ts";
import { redact } from "../src/report/redact.ts";
import { renderSummary } from "../src/report/summary.ts";

describe("a result of 100 benchmarks", () => {
  const benchmarks = Array.from({ length: 100 }, (_, index) =>
    benchmark(`page ${index}`, { timed: { cpu: timing(index % 20 === 0 ? 1.3 : 1.001) } }),
  );
  const judged = result(benchmarks);
  const env = { DEPLOY_TOKEN: "a-token-that-no-report-holds" };

  bench("comment", () => renderComment(judged, links));
  bench("summary", () => renderSummary(judged, links));
  bench("blanking secrets", () => redact(judged, env));
});
