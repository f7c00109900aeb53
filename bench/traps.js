// npm run bench -- traps [RUNS] [RUBY] [TRAP]
// Changes that fool simpler methods, each with the verdict it should get.
import { RUBIES, repeat } from "./shared/machine.js";
import { failedOf, noticedOf } from "./shared/outcomes.js";
import { duel, gitProject, median, table } from "./support.js";

const spin = (times) => `i = 0; i += 1 while i < ${times}`;
const work = (body) => `def work\n  ${body}\nend\n`;
const BUILDER = work('text = +""; 40.times { text << "x" * 10_000 }');
const GARBAGE = work('Array.new(100) { |index| "item #{index} " * 100 }');
const DEFLATE = 'require "zlib"; DATA_ = Random.new(1).bytes(60_000); LOCK = Mutex.new\n';
const inThreads = (job) => DEFLATE + work(`Array.new(2) { Thread.new { ${job} } }.each(&:join)`);
const inBackground = (times) =>
  `JOBS = Queue.new; Thread.new { loop { JOBS.pop; ${spin(times)} } }\n${work("JOBS << 1")}`;
const same = (library) => ({ before: library, after: `${library}# A comment.\n` });

/** `fails` is the measure that must regress. Without it the run must pass, with `notices` noticed or else nothing. */
const TRAPS = {
  "a 4 MB string dropped while loading": { before: BUILDER, after: `("x" * 4_000_000).clear\n${BUILDER}` },
  "100 more objects on every other call": {
    before: work("@odd = !@odd"),
    after: work("100.times { Object.new } if (@odd = !@odd)"),
    fails: "allocations",
  },
  "1 more object among 100": {
    before: work(`100.times { Object.new }; ${spin(5000)}`),
    after: work(`101.times { Object.new }; ${spin(5000)}`),
    notices: "allocations",
  },
  "a count that varies on its own": same(work("Random.new.rand(100).times { Object.new }")),
  "state that grows with every call": same(`SEEN = []\n${work("SEEN << SEEN.size; SEEN.include?(-1)")}`),
  "two speeds, chosen per process": same(`TIMES = (Random.new.rand < 0.3) ? 1300 : 1000\n${work(spin("TIMES"))}`),
  "19% more work in a block of 100 ns": { before: work(spin(16)), after: work(spin(20)), fails: "cpu" },
  "slower until YJIT compiles it, then faster": {
    yjit: true,
    // The interpreter calls a method more slowly than C compares bytes, and compiled code more quickly.
    before: `TEXT = "x" * 1_000_000\n${work("TEXT.sum")}`,
    after: `def one(a) = a\n${work("i = 0; i = one(i) + 1 while i < 40_000")}`,
  },
  "300,000 more retained strings": {
    before: GARBAGE,
    after: `KEPT = Array.new(300_000) { |index| "kept #{index}" }\n${GARBAGE}`,
    fails: "cpu",
  },
  "a buffer of 100 KB in place of 1 KB": {
    before: work(`String.new(capacity: 1_000); ${spin(100)}`),
    after: work(`String.new(capacity: 100_000); ${spin(100)}`),
    fails: "cpu",
  },
  "a mutex serialises two threads": {
    before: inThreads("Zlib.deflate(DATA_)"),
    after: inThreads("LOCK.synchronize { Zlib.deflate(DATA_) }"),
    fails: "wall",
  },
  "a background thread's work doubles": { before: inBackground(5000), after: inBackground(10_000), fails: "cpu" },
  "one call makes 1 GB of garbage": same(work('1000.times { "x" * 1_000_000 }')),
  "a 1 ms sleep in a 1 ms call": {
    before: work(spin(150_000)),
    after: work(`${spin(150_000)}; sleep 0.001`),
    fails: "wall",
  },
};

function isRight({ fails, notices }, { regressed, noticed }) {
  if (fails) return regressed.some((name) => name.startsWith(fails));
  return regressed.length === 0 && (notices ? noticed.includes(notices) : noticed.length === 0);
}

export default async function traps(runs = 5, ruby = "newest", only = "") {
  const rows = [
    ["Trap", "Should", "Did", "Failed", "Noticed", "Regressed on", "Noticed on", "CPU ratio", "Median time"],
  ];
  for (const [title, { before, after, fails, notices, yjit }] of Object.entries(TRAPS).filter(([title]) =>
    title.includes(only),
  )) {
    const dir = gitProject(
      { "lib/trap.rb": before, "duel/trap_duel.rb": 'require "trap"\nduel("trap") { work }\n' },
      { "lib/trap.rb": after },
    );
    const results = await repeat(runs, () =>
      duel(dir, [], { ...RUBIES[ruby](), ...(yjit ? { RUBYOPT: "--yjit" } : {}) }),
    );
    const benchmarks = results.map(({ result }) => result.benchmarks[0]);
    for (const [run, benchmark] of benchmarks.entries())
      if (!benchmark?.timed.cpu) throw new Error(results[run].output);
    const right = benchmarks.filter((benchmark) => isRight({ fails, notices }, benchmark));
    rows.push([
      title,
      fails ? "fail" : notices ? "notice" : "pass",
      `${right.length} of ${runs}`,
      failedOf(results),
      noticedOf(results),
      ...["regressed", "noticed"].map((key) => [...new Set(benchmarks.flatMap((each) => each[key]))].join(", ")),
      median(benchmarks.map(({ timed }) => timed.cpu.median)).toFixed(3),
      `${median(results.map(({ seconds }) => seconds)).toFixed(2)} s`,
    ]);
  }
  table(rows);
}
