import { join } from "node:path";
import { expect, test } from "vitest";
import { execute } from "../../../support/projects.ts";
import { onNewestRuby } from "../../../support/tools.js";
import { PASSED } from "./minitest.ts";

test.concurrent.for(["redis", "postgresql", "mysql", "memcached"])("the plugin :%s passes its tests", async (name) => {
  const { status, output } = await execute(
    "ruby",
    [`${name}_test.rb`],
    join(import.meta.dirname, "servers"),
    onNewestRuby(),
  );
  expect(output).toMatch(PASSED);
  expect(status).toBe(0);
});
