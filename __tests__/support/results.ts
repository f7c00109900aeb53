import { reachOf } from "../../src/result/reach.ts";
import { resultSchema } from "../../src/result/result.ts";

// Made-up results, for the tests of what is done with one.

export const links = {
  repository: "https://github.example/acme/pages",
  run: "https://github.example/acme/pages/actions/runs/7",
};

export const commits = { baseline: "1a2b3c4d5e".repeat(4), candidate: "9f8e7d6c5b".repeat(4) };

/** A timing that changed by `median`, give or take `margin`, with the verdict that follows. */
export function timing(median, { margin = 0.004, limit = 1.02, baseline = 9100, cov = 0.01, ...rest } = {}) {
  const interval = [median - margin, median + margin];
  const settled = interval[1] < 1 / limit ? "faster" : interval[1] < limit ? "same" : "unsettled";
  const candidate = baseline * median;
  const spread = (value) => ({ median: value, mean: value, stddev: value * cov, cov });
  const statistics = { baseline: spread(baseline), candidate: spread(candidate) };
  const verdict = interval[0] > limit ? "slower" : settled;
  return { verdict, median, interval, pairs: 14, limit, across: true, baseline, candidate, statistics, ...rest };
}

/** A count for each of 40 iterations. */
export function count(baseline, candidate, unit = "object", plural = `${unit}s`) {
  return { baseline: baseline * 40, candidate: candidate * 40, n: 40, tolerance: 0.5, allowance: 0, unit, plural };
}

export function benchmark(name, fields = {}) {
  const { timed = { cpu: timing(1.001) }, counted = { allocations: count(20, 20) } } = fields;
  const regressed = fields.regressed ?? [
    ...Object.keys(timed).filter((measure) => timed[measure].verdict === "slower"),
    ...Object.keys(counted).filter((measure) => counted[measure].candidate - counted[measure].baseline > 20),
  ];
  return {
    ...{ name, file: "duel/page_duel.rb", line: 3, passed: regressed.length === 0 && !fields.error, regressed },
    ...{ accepted: false, n: 40, seconds: 0.2, timed, counted, memory: null, details: {}, causes: [] },
    ...{ confirmations: [], skipped: null, error: null, ...fields },
  };
}

export const slower = (name, median = 1.08, fields = {}) =>
  benchmark(name, { timed: { cpu: timing(median, { margin: 0.02 }) }, ...fields });

/** Slower by more than is noticed, and by less than fails. */
export const noticed = (name, median = 1.03, fields = {}) =>
  benchmark(name, { timed: { cpu: timing(median, { limit: 1.05, notice: 1.02 }) }, noticed: ["cpu"], ...fields });

/** Allocations under their default limit. */
export const objects = (baseline, candidate, fields = {}) => ({
  allocations: { ...count(baseline, candidate), limit: 1.1, notice: 1, ...fields },
});

export const failing = (name, error) => benchmark(name, { timed: {}, counted: {}, error });

export const broken = (name, error) => benchmark(name, { timed: {}, counted: {}, broken: error });

export const skipped = (name, reason) => benchmark(name, { timed: {}, counted: {}, skipped: reason });

export const dropped = (name, reason) => ({ ...skipped(name, reason), dropped: true });

export function result(benchmarks, fields = {}) {
  const across = Object.values(fields.across ?? {}).some(({ verdict, accepted }) => verdict === "slower" && !accepted);
  const passing = benchmarks.every((it) => it.skipped !== null || it.broken) ? "nothing_to_compare" : "passed";
  return resultSchema.parse({
    schema: 1,
    status: across || benchmarks.some(({ passed }) => !passed) ? "failed" : passing,
    message: null,
    seconds: 1.9,
    settings: { confidence: 0.99 },
    plugins: [],
    baseline: { commit: commits.baseline, ruby: "ruby 3.4.1" },
    candidate: { commit: commits.candidate, ruby: "ruby 3.4.1" },
    across: {},
    benchmarks,
    ...fields,
  });
}

/** A changed file. Each method is given as `name: [from, to]`. */
export function changedFile(file, { methods = {}, ...lines } = {}) {
  const listed = Object.entries(methods).map(([name, [from, to]]) => ({ name, from, to }));
  return { file, traced: true, ran: [], missed: [], blank: [], methods: listed, ...lines };
}

/** The keys of a result whose change has these files. */
export const changing = (...files) => ({ changed_files: files, reach: reachOf(files) });

export const slowerAcross = {
  cpu: { median: 1.015, interval: [1.012, 1.018], limit: 1.005, benchmarks: 12, verdict: "slower" },
};

export const noticedAcross = {
  cpu: { ...slowerAcross.cpu, limit: 1.03, notice: 1.005, verdict: "same", noticed: true },
};

const steady = [
  benchmark("parse", { timed: { cpu: timing(0.998, { baseline: 412_000 }), wall: timing(1.01, { limit: 1.1 }) } }),
  benchmark("escape", { timed: { cpu: timing(1.004, { baseline: 86 }) }, counted: { allocations: count(1, 1) } }),
];

const render = slower("render", 1.08, {
  counted: { allocations: count(20, 32), sql_queries: count(1, 13, "query", "queries"), redis_commands: count(0, 0) },
  details: {
    sql_queries: { baseline: "1× SELECT … FROM pages", candidate: "12× SELECT … FROM items\n1× SELECT … FROM pages" },
  },
  causes: [
    { file: "lib/page.rb", line: 12, text: "allocates 12 more Strings an iteration in `Page#items`", changed: true },
    { file: "lib/item.rb", line: 40, text: "`Item.find` is called 12 more times" },
  ],
});

const trial = (framework, requests_per_second) => ({
  ...{ framework, benchmark: "list", concurrency: 16, requests_per_second },
  latency_ms: { p50: 1.7, p95: 3.9, p99: 6.2 },
});

const cpu = (median, rest = {}) => ({ cpu: timing(median, { limit: 1.05, notice: 1.02, ...rest }) });
const causes = render.causes.slice(0, 1);
const raised = (line) => `KeyError: key not found: :title\n  lib/page.rb:8:in \`fetch'\n  duel/page_duel.rb:${line}`;
const stall = ["Processes were left running."];

const reaching = (reached, benchmarks) => benchmarks.map((it) => ({ ...it, reached }));
const refund = { missed: [31, 32, 34, 35], blank: [33], methods: { "Shop#refund": [30, 36] } };

/** One of each kind of report. */
export const samples = {
  pass: result(steady),
  reached: result(
    reaching(true, steady),
    changing(
      changedFile("lib/shop.rb", { ran: [5, 6, 7, 8, 9, 12, 13], ...refund }),
      changedFile("views/cart.erb", { ran: [2, 3], missed: [8] }),
    ),
  ),
  unreached: result(
    reaching(false, steady),
    changing(changedFile("lib/shop.rb", refund), changedFile("views/cart.erb", { missed: [1, 3, 5, 7, 9, 10] })),
  ),
  regression: result([...steady, render]),
  many: result([
    ...steady,
    ...Array.from({ length: 40 }, (_, index) =>
      slower(`page ${index + 1}`, 1.045 + index / 200, { causes: index % 2 === 0 ? [] : render.causes.slice(0, 1) }),
    ),
  ]),
  accepted: result([...steady, { ...render, passed: true, accepted: true }]),
  error: result([], {
    status: "error",
    unprepared: "candidate",
    message:
      "The candidate's build failed: `rake compile` ended with status 1.\npage.c:4:1: error: expected ';'\nrake aborted!",
  }),
  nothing: result([], { message: "Nothing watched has changed. Use --force, or add paths to `c.watch`." }),
  noticed: result(
    [
      noticed("parse", 1.048, { causes }),
      benchmark("find", { timed: cpu(1), noticed: ["first_call"], first_call: { baseline: 6e5, candidate: 5.4e7 } }),
      benchmark("layout", {
        ...{ timed: cpu(0.6), counted: objects(20, 25), regressed: [], noticed: ["allocations"] },
        notes: ["It allocates more, but got faster."],
      }),
    ],
    { across: noticedAcross },
  ),
  shared: result([
    benchmark("list", {
      timed: cpu(1.2),
      counted: objects(200, 212),
      regressed: ["cpu"],
      noticed: ["allocations"],
      causes,
    }),
    benchmark("show", { timed: cpu(1.12), counted: objects(2, 3), causes, notes: stall }),
    noticed("edit", 1.03, { causes }),
    benchmark("parse", { timed: cpu(1), notes: stall }),
    ...[4, 5, 6].map((line) => failing(`export ${line}`, raised(line))),
  ]),
  lost: result(
    [
      benchmark("parse", { timed: cpu(1) }),
      broken("export", raised(4)),
      dropped("search", "LoadError: cannot load such file -- index"),
    ],
    { removed: ["render", "escape"], edited_settings: [".duel.rb"] },
  ),
  mixed: result(
    [
      ...steady,
      failing("export", "NoMethodError: undefined method `rows' for nil\n  lib/export.rb:8:in `call'"),
      skipped("search", "uninitialized constant Search (NameError)\n  duel/page_duel.rb:3"),
      benchmark("layout", { timed: { cpu: timing(0.81) }, counted: { allocations: count(50, 31) } }),
      benchmark("pool", { timed: { cpu: timing(1.012, { margin: 0.035, cov: 0.09 }) }, counted: {} }),
      benchmark("boot", {
        kind: "process",
        timed: { cpu: timing(1.01, { baseline: 8.2e7, limit: 1.05 }) },
        counted: {},
        memory: { baseline: 21e6, candidate: 34e6 },
        regressed: ["peak_memory"],
      }),
      benchmark("list (c=16)", {
        kind: "load",
        timed: { request_time: timing(1.003, { baseline: 195_000, limit: 1.05, margin: 0.02 }) },
        counted: {},
        details: { request_time: { baseline: "p50 1.70 ms, p99 6.20 ms", candidate: "p50 1.71 ms, p99 6.31 ms" } },
      }),
    ],
    {
      settings: { confidence: 0.99, directory: "gems/pages", arguments: ["--ruby", "version-file"] },
      candidate: { commit: commits.candidate, ruby: "ruby 4.0.0" },
      dependencies: [
        { name: "rack", baseline: "3.0.8", candidate: "3.1.0" },
        { name: "logger", baseline: null, candidate: "1.7.0" },
      ],
      warnings: ["The baseline is in tmp/duel/base, so the two paths differ in length."],
      across: slowerAcross,
      trials: [trial("baseline", 5120), trial("baseline", 5180), trial("candidate", 4700), trial("candidate", 5500)],
    },
  ),
};
