import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { expect, test } from "vitest";
import { renderTrials } from "../../src/report/trials.ts";
import { summarize } from "../../src/trials/summary.ts";

const row = (benchmark, framework, concurrency, throughput, errors = 0) => ({
  framework,
  benchmark,
  concurrency,
  requests_per_second: throughput,
  latency_ms: { p50: 0.0421, p95: 3.9, p99: 1260 },
  errors,
});

test("the caveats come first, then a table for each benchmark", () => {
  const noisy = [4000, 4000, 7000].map((throughput) => row("list", "roda", 16, throughput, 1));
  const rows = [row("show", "rails", 1, 98.76), ...noisy, row("list", "roda", 2, 5120.4)];
  expect(renderTrials(summarize(rows))).toMatchInlineSnapshot(`
    "> **Before you read the numbers**
    >
    > - The load is closed-loop: each connection waits for its answer before it asks again. A stall therefore delays the requests that would have met it (coordinated omission), which understates tail latency.
    > - The load generator shares the host with the server. They compete for its cores, and no network is measured.

    ### \`list\`

    | Framework | Concurrency | Trials | Median requests/s | CoV | p50 (ms) | p95 (ms) | p99 (ms) | Errors |
    | :- | -: | -: | -: | -: | -: | -: | -: | -: |
    | \`roda\` | 2 | 1 | 5,120 | 0% | 0.0421 | 3.90 | 1,260 | 0 |
    | \`roda\` | 16 | 3 | 4,000 | 34.64% ⚠ | 0.0421 | 3.90 | 1,260 | 3 |

    ### \`show\`

    | Framework | Concurrency | Trials | Median requests/s | CoV | p50 (ms) | p95 (ms) | p99 (ms) | Errors |
    | :- | -: | -: | -: | -: | -: | -: | -: | -: |
    | \`rails\` | 1 | 1 | 98.8 | 0% | 0.0421 | 3.90 | 1,260 | 0 |

    Throughput and latencies are medians over trials. CoV is the standard deviation of throughput over its mean. ⚠ marks one above 5%."
  `);
});

test("names stay text", () => {
  const name = "a|b `c` <b>@d</b>\n# e";
  const html = micromark(renderTrials(summarize([row(name, name, 1, 1)])), {
    allowDangerousHtml: true,
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
  });
  expect(html.match(/<td/g)).toHaveLength(9);
  expect(html.match(/<h\d/g)).toEqual(["<h3"]);
  expect(html).not.toContain("<b>");
});
