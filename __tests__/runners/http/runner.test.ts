import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { originOf } from "../../../src/runners/http/ports.ts";
import { httpRunner } from "../../../src/runners/http/runner.ts";
import { RubyRuntime } from "../../../src/runners/ruby/provision/runtime.ts";
import { bySide } from "../../../src/sides.ts";
import { trialRow } from "../../../src/trials/rows.ts";
import { scratch, write } from "../../support/projects.ts";

const TURNS = { n: 1, turns: ["baseline", "candidate", "candidate", "baseline"], collector: "on" };

/** A server that notes its port in the file `ports`, and gives each request to `handler`. */
const serving = (handler) => `
import fs from "node:fs";
import http from "node:http";
fs.appendFileSync("ports", process.env.PORT + "\\n");
let count = 0;
http.createServer(async (request, response) => { count++; ${handler} }).listen(process.env.PORT, "127.0.0.1");
`;
const OK = serving("response.end()");

async function setUp(sources, settings = {}, changed = []) {
  const roots = bySide((side) => write(scratch(), { "server.mjs": sources[side] ?? OK }));
  const events = [];
  const runner = httpRunner({
    versions: bySide((side) => ({
      root: roots[side],
      env: { PATH: process.env.PATH, VERSION: side },
      runtimes: [new RubyRuntime(roots[side], {}, { loadPath: [join(roots[side], "gem")] })],
    })),
    changed,
    settings: { project: roots.candidate, timeout: 60, warm: 0, ...settings },
    prepareWorker: async (side) => {
      events.push(`prepare ${side}`);
      return { env: { WORKER: side }, stop: async () => void events.push(`stop ${side}`) };
    },
  });
  const { pair } = await runner.start();
  onTestFinished(() => pair.stop());
  const read = (side, name) => readFileSync(join(roots[side], name), "utf8");
  return { runner, pair, roots, events, read, ports: (side) => read(side, "ports").trim().split("\n").map(Number) };
}

const load = (changes = {}) => ({
  kind: "load",
  name: "list (c=2)",
  server: "node server.mjs",
  method: "GET",
  path: "/items",
  headers: {},
  body: null,
  statuses: [[200, 399]],
  concurrency: 2,
  ...changes,
});

/** A server of the test's own, which Duel did not start. */
async function bystander(port = 0) {
  const server = createServer((_request, response) => {
    seen.requests++;
    response.end();
  }).listen(port, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const seen = { requests: 0, port: server.address().port, url: `http://127.0.0.1:${server.address().port}/` };
  return seen;
}

test("times each side's own server, and records a row for each", async () => {
  const { runner, pair } = await setUp({ candidate: serving("setTimeout(() => response.end(), 40)") });
  await pair.open(load());
  const { baseline, candidate } = await pair.sample(load(), TURNS);
  expect([baseline.samples.length, candidate.samples.length]).toEqual([2, 2]);
  expect(candidate.samples[0].details.request_time).toMatch(
    /^[\d.]+ requests\/s, latency p50 \d+\.\d{3} ms, p95 .*, p99 /,
  );
  expect(candidate.samples[0].doubt).toBeUndefined();
  const rows = runner.trials().map((row) => trialRow.parse(row));
  expect(rows).toMatchObject(
    ["baseline", "candidate"].map((framework) => ({ framework, benchmark: "list", concurrency: 2, trial: 1 })),
  );
  expect(rows[1].latency_ms.p50).toBeGreaterThan(38);
  const [first, second] = candidate.samples.map(({ totals }) => totals.request_time);
  expect(2e9 / (first + second)).toBeCloseTo(rows[1].requests_per_second, 5);
});

test("a server's Ruby finds its own side's gems without bundle exec", async () => {
  const { pair, roots, read } = await setUp({});
  bySide((side) => write(roots[side], { "gem/json.rb": `print "${side}"` }));
  await pair.open(load({ server: "ruby --disable-gems -rjson -e '' > seen; node server.mjs" }));
  expect(bySide((side) => read(side, "seen"))).toEqual(bySide((side) => side));
});

test("sends the request as given, at its concurrency, to a prepared server that benchmarks share", async () => {
  const echo = serving(`
    const body = Buffer.concat(await request.toArray()).toString();
    const { VERSION, WORKER } = process.env;
    fs.writeFileSync("seen", JSON.stringify([request.method, request.url, request.headers["x-key"], body, VERSION, WORKER]));
    (globalThis.held ??= []).push(response);
    if (count >= 3) for (const waiting of held.splice(0)) waiting.end();`);
  const { pair, events, read, ports } = await setUp({ candidate: echo });
  const post = load({
    method: "POST",
    path: "/é?q=a b%20",
    headers: { "X-Key": "1" },
    body: '{"é":1}',
    concurrency: 3,
  });
  await pair.open(post);
  expect(JSON.parse(read("candidate", "seen"))).toEqual([
    "POST",
    "/%C3%A9?q=a%20b%20",
    "1",
    '{"é":1}',
    "candidate",
    "candidate",
  ]);
  expect((await pair.open(load({ name: "other", method: "HEAD" }))).candidate.state).toBe("done");
  expect(ports("candidate")).toHaveLength(1);
  await pair.stop();
  expect(events.toSorted()).toEqual(["prepare baseline", "prepare candidate", "stop baseline", "stop candidate"]);
});

test("a server may close every connection", async () => {
  const { pair } = await setUp({ candidate: serving('response.setHeader("connection", "close").end()') });
  await pair.open(load());
  expect((await pair.sample(load(), TURNS)).candidate.state).toBe("done");
});

test.each([
  [
    "exits",
    'console.error("no database"); process.exit(3)',
    "failed",
    /exited with status 3 before it answered\.\nno database$/,
  ],
  [
    "never finds its port free",
    'throw new Error("EADDRINUSE")',
    "failed",
    /found its port taken 3 times[\s\S]*EADDRINUSE/,
  ],
  ["returns", "", "failed", /must stay in the foreground/],
  [
    "answers 500",
    serving('console.error("boom"); response.writeHead(500).end()'),
    "failed",
    /GET \/items was answered with status 500.*200\.\.399\.\nboom/,
  ],
  ["drops connections", serving("request.socket.destroy()"), "lost", /GET \/items failed: /],
])("a server that %s fails its side alone", async (fault, candidate, state, message) => {
  const { pair } = await setUp({ candidate });
  expect(await pair.open(load())).toEqual({
    baseline: { state: "done", samples: [] },
    candidate: { state, error: expect.stringMatching(message), raised: fault === "exits" || undefined },
  });
});

test("a server that is not ready at first is waited for, and each side's status is told", async () => {
  const { pair } = await setUp({ candidate: serving("response.writeHead(count < 6 ? 503 : 302).end()") });
  expect(await pair.open(load())).toMatchObject({
    baseline: { samples: [{ outcome: "status 200" }] },
    candidate: { samples: [{ outcome: "status 302" }] },
  });
});

test("a smaller pool shows, though the server answers in waves", async () => {
  const pool = (size) =>
    serving(`globalThis.held ??= (setInterval(() => held.splice(0, ${size}).forEach((one) => one.end()), 50), []);
      held.push(response);`);
  const { runner, pair } = await setUp({ baseline: pool(10), candidate: pool(7) });
  await pair.open(load({ concurrency: 16 }));
  await pair.sample(load({ concurrency: 16 }), TURNS);
  const [baseline, candidate] = runner.trials().map((row) => row.requests_per_second);
  expect(baseline / candidate).toBeGreaterThan(1.1);
});

test("a server that never listens, is never ready or never finishes an answer is given up on", async () => {
  const sources = [
    "setInterval(() => {}, 1000)",
    serving("response.writeHead(503).end()"),
    serving('response.write("x")'),
  ];
  const opened = sources.map(async (candidate) => {
    const { pair } = await setUp({ candidate }, { timeout: 6 });
    return (await pair.open(load())).candidate;
  });
  expect(await Promise.all(opened)).toEqual([
    { state: "failed", error: expect.stringMatching(/did not listen on its port within 6 s.*\$PORT.*--timeout/) },
    { state: "failed", error: expect.stringMatching(/status 503/) },
    { state: "lost", error: expect.stringMatching(/was not answered within 6 s.*--timeout/) },
  ]);
});

test.each([
  ["dies", 'console.error("out of memory"); process.exit(9)', /(status 9 under load|failed: )[\s\S]*\nout of memory/],
  ["fails once", 'fs.rmSync("now"); response.writeHead(503)', /status 503/],
])("a trial in which the server %s gives no result", async (_, fault, message) => {
  const { runner, pair, roots } = await setUp({
    candidate: serving(`if (fs.existsSync("now")) { ${fault} } response.end()`),
  });
  await pair.open(load());
  write(roots.candidate, { now: "" });
  expect((await pair.sample(load(), TURNS)).candidate.error).toMatch(message);
  expect(runner.trials()).toEqual([]);
});

test.each([
  ["ignores the request to", "trap '' TERM; node server.mjs & wait"],
  ["left its process group", "setsid node server.mjs & wait"],
])("stopping ends a server that %s", async (_, server) => {
  const { pair, ports } = await setUp({ candidate: `process.on("SIGTERM", () => {});${OK}` });
  await pair.open(load({ server }));
  await pair.stop();
  await vi.waitFor(async () => expect(await originOf(ports("candidate")[0])).toBeUndefined(), 30_000);
});

test("stopping ends a server that is still starting", async () => {
  const { pair, roots } = await setUp({});
  const opening = pair.open(load({ server: "touch began; sleep 600" }));
  await vi.waitFor(() => expect(existsSync(join(roots.candidate, "began"))).toBe(true), 30_000);
  await pair.stop();
  expect((await opening).candidate.error).toContain("was killed by SIG");
});

test("a port that someone else takes first gets no load, and another is chosen", async () => {
  const slow = `import { appendFileSync, existsSync } from "node:fs";
    if (!existsSync("ports")) { appendFileSync("ports", process.env.PORT + "\\n"); await new Promise((resolve) => setTimeout(resolve, 600_000)); }`;
  const { pair, ports } = await setUp({ candidate: slow + OK });
  const opening = pair.open(load());
  const port = await vi.waitFor(() => ports("candidate")[0] || Promise.reject(), 30_000);
  const other = await bystander(port);
  expect((await opening).candidate.state).toBe("done");
  expect(ports("candidate")).toHaveLength(2);
  expect(other.requests).toBe(0);
});

test("no redirect, proxy or whole URL takes load elsewhere", async () => {
  const other = await bystander();
  for (const name of ["http_proxy", "HTTP_PROXY"]) vi.stubEnv(name, other.url);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { pair } = await setUp({ candidate: serving(`response.writeHead(302, { location: "${other.url}" }).end()`) });
  expect((await pair.open(load())).candidate.state).toBe("done");
  expect((await pair.open(load({ path: `//127.0.0.1:${other.port}/` }))).candidate.state).toBe("done");
  expect((await pair.open(load({ path: other.url }))).candidate.error).toContain('must begin with "/"');
  expect(other.requests).toBe(0);
});

test("a header that cannot be sent is a failure", async () => {
  const { pair } = await setUp({});
  expect((await pair.open(load({ headers: { "x-key": "a\r\nb" } }))).candidate.error).toContain("invalid x-key header");
});

test("a server that runs the candidate's code on both sides is refused", async () => {
  const { pair, roots } = await setUp({ candidate: `${OK}// changed` }, {}, ["server.mjs"]);
  await expect(pair.open(load({ server: `node ${roots.candidate}/server.mjs` }))).rejects.toThrow(
    /runs the candidate's server\.mjs on the baseline's side/,
  );
});

test("so is one that loads it for its first request", async () => {
  const lazy = serving('await import("./linked/handler.mjs"); response.end()');
  const { pair, roots } = await setUp(
    bySide(() => lazy),
    {},
    ["lib/handler.mjs"],
  );
  for (const side of ["baseline", "candidate"]) {
    write(roots[side], { "lib/handler.mjs": `// ${side}` });
    symlinkSync(join(roots.candidate, "lib"), join(roots[side], "linked"));
  }
  await expect(pair.open(load())).rejects.toThrow("the candidate's lib/handler.mjs");
});

test("a server command is traced once, in a server that takes no load", async () => {
  const { pair, ports, events } = await setUp({ candidate: `${OK}// changed` }, {}, ["server.mjs"]);
  for (const name of ["one", "other"]) await pair.open(load({ name }));
  expect(bySide((side) => ports(side).length)).toEqual({ baseline: 2, candidate: 1 });
  expect(await originOf(ports("baseline")[0])).toBeUndefined();
  expect(events.slice(0, 2)).toEqual(["prepare baseline", "stop baseline"]);
});

/** A server that writes its headers, and after `wait` ms its body. */
const inParts = (noDelay, wait = 0) => `
import net from "node:net";
net.createServer({ noDelay: ${noDelay} }, (socket) => socket.on("error", () => {}).on("data", () => {
  socket.write("HTTP/1.1 200 OK\\r\\nContent-Length: 2\\r\\n\\r\\n");
  setTimeout(() => socket.write("ok"), ${wait});
})).listen(process.env.PORT, "127.0.0.1");
`;

async function notesOn(sources) {
  const { pair } = await setUp(sources);
  const benchmark = load();
  await pair.open(benchmark);
  const [{ notes = [] }] = (await pair.sample(benchmark, TURNS)).candidate.samples;
  await pair.stop();
  return notes.join();
}

test.each([
  ["both sides stall", inParts(false, 1), inParts(false), /On the baseline and the candidate.*Nagle.*ACK.*TCP_NODELAY/],
  ["only the candidate stalls", OK, inParts(false), /^On the candidate, each request/],
])("a stall is named when %s", async (_, baseline, candidate, note) => {
  // A busy machine delays first requests too, which can hide a stall. Each try starts afresh.
  await expect.poll(() => notesOn({ baseline, candidate }), { timeout: 240_000 }).toMatch(note);
});

test("a body that really takes that long is no stall", async () => {
  expect(await notesOn(bySide(() => inParts(true, 45)))).toBe("");
});
