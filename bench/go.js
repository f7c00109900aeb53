// npm run bench -- go [RUNS] [PART...]
// Ten Go benchmarks. A PART is harmless, slower, allocation or peer; the default is all four. The peer is
// `go test -bench . -count 10` on both versions, which takes about five minutes. Every change also moves the code.
import { join } from "node:path";
import { compilersBin } from "../__tests__/support/tools.js";
import { failedOf, noticedOf } from "./shared/outcomes.js";
import { commit, duel, execute, filesOf, git, gitProject, median, repository, table } from "./support.js";

const FILES = { ...filesOf(join(repository, "bench/go")), "go.mod": "module example.test/work\n\ngo 1.23\n" };
const NAMES = [...String(FILES["work_test.go"]).matchAll(/^func (Benchmark\w+)/gm)].map(([, name]) => name);
const SOURCE = String(FILES["work.go"]);

/** Each gives the candidate's work.go, in which it affects the named benchmark. */
const CHANGES = {
  harmless: () => SOURCE,
  slower: (name) => SOURCE.replace("map[string]int{}", `map[string]int{"${name}": 1}`),
  allocation: () =>
    SOURCE.replace(/func Split.*\n/, (heading) => `var kept *[4]int\n\n${heading}\tkept = new([4]int)\n`),
};

/** A function of some length that is linked before the others, and that no timed code calls. */
const moved = (source, run) =>
  source.replace(
    "// Times is",
    `var moves int\n\nfunc init() {\n${"\tmoves = moves*31 + len(times)\n".repeat(1 + (run % 40))}}\n\n// Times is`,
  );

export default async function go(runs = "20", ...parts) {
  const wanted = (part) => parts.length === 0 || parts.includes(part);
  const env = { PATH: `${compilersBin()}:${process.env.PATH}` };
  const dir = gitProject(FILES);
  await duel(dir, ["--force"], env);
  const rows = [["Change", "Failed", "Noticed", "Found in the right benchmark", "Unsettled", "Median s", "Longest s"]];
  for (const [change, edit] of Object.entries(CHANGES).filter(([change]) => wanted(change))) {
    const all = [];
    for (let run = 0; run < Number(runs); run++) {
      const name = change === "allocation" ? "BenchmarkSplit" : NAMES[run % NAMES.length];
      commit(dir, { "work.go": moved(edit(name), run) });
      const ended = await duel(dir, [], env);
      if (ended.status > 1) throw new Error(ended.output);
      all.push({ ...ended, isFound: ended.benchmark(name).regressed.length > 0 });
    }
    const timings = all.flatMap(({ result }) => result.benchmarks.map(({ timed }) => timed.cpu));
    const seconds = all.map((run) => run.seconds);
    rows.push([
      change,
      failedOf(all),
      noticedOf(all),
      change === "harmless" ? "" : all.filter(({ isFound }) => isFound).length,
      `${timings.filter(({ verdict }) => verdict === "unsettled").length} of ${timings.length}`,
      median(seconds).toFixed(1),
      Math.max(...seconds).toFixed(1),
    ]);
  }
  table(rows);
  if (wanted("peer")) await peer(dir, env);
}

/** How long the usual method takes on a harmless change, and how often its medians differ by over 5%. */
async function peer(dir, env) {
  const change = commit(dir, { "work.go": moved(SOURCE, 1) });
  const sides = [];
  for (const version of ["main", change]) {
    git(dir, "switch", "--detach", version);
    const ended = await execute("go", ["test", "-run=^$", "-bench=.", "-count=10"], dir, env);
    if (ended.status !== 0) throw new Error(ended.output);
    sides.push(ended);
  }
  const timeOf = ({ stdout }, name) =>
    median([...stdout.matchAll(new RegExp(`^${name}\\b.*?([\\d.]+) ns/op`, "gm"))].map(([, ns]) => Number(ns)));
  const apart = NAMES.filter((name) => Math.abs(Math.log(timeOf(sides[1], name) / timeOf(sides[0], name))) > 0.05);
  table([
    ["go test -bench . -count 10, on both versions, s", "Medians over 5% apart"],
    [(sides[0].seconds + sides[1].seconds).toFixed(0), `${apart.length} of ${NAMES.length}`],
  ]);
}
