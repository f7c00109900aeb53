import { join } from "node:path";
import { expect, test } from "vitest";
import { project, write } from "../support/projects.ts";
import { compareIn, configure, shop } from "../support/versions.ts";

test.each([shop(), { "lib/shop.rb": "", ".duel.rb": configure() }])(
  "a run in a project's subfolder is sent to the project",
  async (files) => {
    const dir = project(files);
    const { message } = await compareIn(join(dir, "lib"));
    expect(message).toContain(`Run duel in ${dir}`);
    expect(message).not.toContain("duel init");
  },
);

test("but never out of its repository", async () => {
  const dir = project({ "lib/shop.rb": "" });
  write(join(dir, ".."), shop());
  expect((await compareIn(join(dir, "lib"))).message).toContain("duel init");
});
