import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fetchGem, filesOf } from "../../../bench/support.js";
import { Forge, minimalWorkflow } from "../../support/github/forge.ts";
import { harmless, library, shop } from "../../support/github/shop.ts";
import { commit, project, scratch, write } from "../../support/projects.ts";

const WORKFLOW = ".github/workflows/duel.yml";

test("under act, the minimal workflow fails a slower pull request, and its one comment turns green", async () => {
  const forge = await Forge.start(project({ ...shop, [WORKFLOW]: minimalWorkflow() }, library(3)));

  const slower = await forge.act();
  expect(slower.status, slower.output).toBe(1);
  const [red, ...others] = await forge.comments();
  expect(red?.body, slower.output).toMatch(/1 regression.*total.*allocations/s);
  expect(others).toEqual([]);

  commit(forge.dir, { ...library(2), ...harmless() });
  const fixed = await forge.act();
  expect(fixed.status, fixed.output).toBe(0);
  expect(await forge.comments()).toMatchObject([{ id: red.id, body: expect.stringMatching(/no regression/i) }]);
});

test("under act, a second run takes the baseline's native build from the cache", async () => {
  const build = `#!/bin/sh -e
for part in parser generator; do
  (cd ext/json/ext/$part && ruby extconf.rb && make CC="$COMPILER" CFLAGS=-fPIC && install -D $part.so ../../../../lib/json/ext/$part.so)
done`;
  const ours = {
    [WORKFLOW]: minimalWorkflow().replace("    steps:", "    strategy: { matrix: { leg: [native] } }\n$&"),
    "bin/build": build,
    ".duel.rb": 'Duel.configure { |c| c.build = "bin/build"; c.comment = :always }',
    "duel/json_duel.rb": `duel("round trip", only: :count) { JSON.parse(JSON.generate([1, "two"])) }`,
  };
  const forge = await Forge.start(
    project({ ...filesOf(fetchGem("json", "2.7.1")), ...ours }, filesOf(fetchGem("json", "2.7.2"))),
  );
  const tools = write(scratch(), {
    cc: '#!/bin/sh\ngrep -ho "2\\.7\\.." ../../../../lib/json/version.rb >>"$COMPILED"\nexec gcc "$@"\n',
  });
  const run = async () => {
    const log = join(scratch(), "compiled");
    const { status, output } = await forge.act({ COMPILER: join(tools, "cc"), COMPILED: log });
    expect(status, output).toBe(0);
    const [{ body }] = await forge.comments();
    expect(body).toContain("leg: native");
    return {
      compiled: [...new Set(readFileSync(log, "utf8").trim().split("\n"))].sort(),
      row: body.match(/.*`round trip`.*/)[0],
    };
  };

  const cold = await run();
  expect(cold).toEqual({ compiled: ["2.7.1", "2.7.2"], row: expect.stringMatching(/\d+\sobjects \| same/) });
  expect(await run()).toEqual({ compiled: ["2.7.2"], row: cold.row });
});
