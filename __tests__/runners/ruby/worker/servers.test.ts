import { join } from "node:path";
import { expect, test } from "vitest";
import { execute } from "../../../support/projects.ts";
import { onNewestRuby } from "../../../support/tools.js";

test.concurrent.for(["redis", "postgresql", "mysql", "memcached"])("the plugin :%s passes its tests", async (name) => {
  const { status, output } = await execute(
    "ruby",
    [`${name}_test.rb`],
    join(import.meta.dirname, "servers"),
    onNewestRuby(),
  );
  expect(output).toMatch(/\b[1-9]\d* runs, \d+ assertions, 0 failures, 0 errors, 0 skips/);
  expect(status).toBe(0);
});
