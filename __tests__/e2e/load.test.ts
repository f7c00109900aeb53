import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NODE, PUMA, serverFiles } from "../support/http-servers.js";
import { duel, FEW_ROUNDS, project, scratch, write } from "../support/projects.ts";
import { onNewestRuby } from "../support/tools.js";

/** A command that first notes its process id in the file that PIDS names. */
const noting = (command) => `'echo $$ >> "$PIDS"; exec ${command}'`;

async function compare(files, change, env = {}) {
  const PIDS = join(write(scratch(), { pids: "" }), "pids");
  const run = await duel(project(files, change), FEW_ROUNDS, { ...env, PIDS });
  const servers = readFileSync(PIDS, "utf8").split("\n").filter(Boolean);
  return { ...run, servers, running: servers.filter((pid) => existsSync(`/proc/${pid}`)) };
}

test("a slower handler under Puma fails, and its trials can be summarized", async () => {
  const benchmarks = `duel_load "work", "GET /", server: ${noting(PUMA)}, concurrency: 2`;
  const run = await compare({ ...serverFiles(30), "duel/work_duel.rb": benchmarks }, { work: "150" }, onNewestRuby());
  expect(run.status, run.output).toBe(1);
  const work = run.benchmark("work (c=2)");
  expect(work).toMatchObject({ kind: "load", regressed: ["request_time"], timed: { request_time: { limit: 1.05 } } });
  expect(run.output).toMatch(/p50 \d+\.\d{3} ms/);
  expect(run.servers.length).toBeGreaterThanOrEqual(2 * work.timed.request_time.pairs);
  expect(run.running).toEqual([]);

  const summary = await duel(write(scratch(), { "result.json": JSON.stringify(run.result) }), [
    "summarize",
    "result.json",
  ]);
  expect(summary.stdout.match(/^\| `\w+` \| \d+/gm)).toEqual(["| `baseline` | 2", "| `candidate` | 2"]);
});

test("on Node, a faster handler passes, a new endpoint is skipped, and broken servers are errors", async () => {
  const routes = (statuses) => `
    import { createServer } from "node:http";
    let count = 0;
    createServer((request, response) => {
      if (request.url === "/dies" && ${statuses.dies} && ++count > 30) throw new Error("out of widgets");
      response.writeHead(${JSON.stringify(statuses)}[request.url] ?? 200).end();
    }).listen(process.env.PORT, "127.0.0.1");`;
  const benchmarks = `
    duel_load "work", "GET /", server: ${noting(NODE)}, limit: 1.2
    duel_load "new", "GET /new", server: ${noting("node routes.mjs")}, concurrency: [1, 4]
    duel_load "moved", "GET /moved", server: ${noting("node routes.mjs")}
    duel_load "broken", "POST /broken", server: ${noting("node routes.mjs")}, json: {id: 1}
    duel_load "dies", "GET /dies", server: ${noting("node routes.mjs dies")}
    duel_load "absent", "GET /", server: ${noting("node absent.mjs")}`;
  const run = await compare(
    { ...serverFiles(5000), "routes.mjs": routes({ "/new": 404, dies: false }), "duel/http_duel.rb": benchmarks },
    { work: "1000", "routes.mjs": routes({ "/broken": 500, "/moved": 302, dies: true }) },
  );
  expect(run.status, run.output).toBe(1);
  expect(run.benchmark("work (c=1)")).toMatchObject({
    passed: true,
    timed: { request_time: { verdict: "faster", limit: 1.2 } },
  });
  expect(run.benchmark("new (c=4)")).toMatchObject({ passed: true, skipped: expect.stringContaining("status 404") });
  expect(run.benchmark("moved (c=1)").skipped).toMatch(/status 200.*status 302/);
  expect(run.benchmark("broken (c=1)").error).toContain("POST /broken was answered with status 500");
  expect(run.benchmark("dies (c=1)").error).toContain("out of widgets");
  expect(run.benchmark("absent (c=1)").broken).toMatch(
    /exited with status 1 before it answered[\s\S]*Cannot find module/,
  );
  expect(run.running).toEqual([]);
});
