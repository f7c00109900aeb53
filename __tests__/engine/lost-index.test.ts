import { expect, test } from "vitest";
import { simulate } from "../support/fake-engine.ts";

const measures = { postgres_blocks: { limit: 1.5, notice: 1.2, tolerance: 4 } };

/** Each side's blocks by statement, beside 1,000 that do not change. */
const page =
  (baseline, candidate) =>
  ({ side, n }) => {
    const blocks = Object.entries<number>({ rest: 1000, ...{ baseline, candidate }[side] });
    return {
      cpu: n * 1e6,
      postgres_blocks: n * blocks.reduce((sum, [, amount]) => sum + amount, 0),
      details: { postgres_blocks: blocks.map(([text, amount]) => `${amount} blocks: ${text}`).join("\n") },
    };
  };

test("one statement's lost index fails on a busy page, and ordinary growth does not", async () => {
  const pages = {
    lost: page({ find: 3 }, { find: 80 }),
    wider: page({ find: 60 }, { find: 130 }),
    small: page({ find: 1 }, { find: 15 }),
    rewritten: page({ find: 3 }, { search: 80 }),
    moved: page({ find: 3, other: 80 }, { find: 80, other: 3 }),
  };
  const { byName } = await simulate(pages, { measures });
  expect(Object.values(byName).filter(({ passed }) => !passed)).toMatchObject([
    { name: "lost", regressed: ["postgres_blocks"], notes: [expect.stringContaining("lost an index")] },
  ]);
});
