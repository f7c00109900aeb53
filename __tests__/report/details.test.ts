import { expect, test } from "vitest";
import { detailsOf } from "../../src/report/details.ts";

const sender = { file: "app/views/a.erb", line: 2, changed: true };
const repeated = (text) => [{ text, baseline: 1, candidate: 10, sender }];

test("each statement that differs is named once, with its line", () => {
  const benchmark = {
    regressed: ["active_record_queries", "postgres_queries", "postgres_blocks", "postgres_time"],
    noticed: [],
    details: {
      active_record_queries: { baseline: "1× SELECT ?", candidate: "10× SELECT ?" },
      postgres_queries: { baseline: "1× SELECT $1", candidate: "10× SELECT $1" },
      postgres_blocks: { baseline: "3 blocks: scan\n2 blocks: other", candidate: "1200 blocks: scan\n3 blocks: other" },
      postgres_time: { baseline: "20 µs: scan", candidate: "900 µs: scan" },
      postgres_rows: { baseline: "1 row: scan", candidate: "1 row: scan" },
    },
    statements: { active_record_queries: repeated("SELECT ?"), postgres_queries: repeated("SELECT $1") },
  };
  expect(detailsOf(benchmark, () => true)).toEqual([
    "active_record_queries\n1 → 10× SELECT ?\n        from app/views/a.erb:2 (changed)",
    "postgres_blocks\n3 → 1,200 blocks: scan",
    "postgres_rows\nboth: 1 row: scan",
  ]);
});
