// How often the first cause is the planted line or its method, and how long finding causes takes.
// Arguments name the gems to plant in; by default, all. `ruby` on PATH runs them.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gems } from "./causes/plants.js";
import { cli, fetchGem, filesOf, gitProject, median, scratch, table } from "./support.js";

export default async function causes(...names) {
  await report(gems.filter((gem) => names.length === 0 || names.includes(gem.name)));
}

async function report(chosen) {
  const trials = [];
  for (const gem of chosen) for (const plant of gem.plants) trials.push(await trial(gem, plant));
  table([
    ["Gem", "Plant", "CPU", "First cause", "Added", "Text"],
    ...trials.map((each) => [each.gem, each.kind, each.cpu, each.outcome, `${each.added.toFixed(2)} s`, each.text]),
  ]);
  const count = (outcome) => trials.filter((each) => each.outcome === outcome).length;
  const outcomes = ["line", "method", "elsewhere", "none", "not caught"];
  console.log(outcomes.map((outcome) => `${outcome}: ${count(outcome)}`).join(", "));
  console.log(`The planted line or its method came first in ${count("line") + count("method")} of ${trials.length}.`);
  const added = trials.filter((each) => each.outcome !== "not caught").map((each) => each.added);
  console.log(
    `Finding causes added ${median(added).toFixed(2)} s at the median, ${Math.max(...added).toFixed(2)} s at most.`,
  );
}

/** Each change also holds the gem's harmless edits to code that runs, and moves every line of the files it touches. */
async function trial(gem, plant) {
  const library = Object.entries(filesOf(fetchGem(gem.name, gem.version))).filter(([file]) =>
    /^(lib\/|data\/|VERSION$)/.test(file),
  );
  const files = { ...Object.fromEntries(library), "duel/gem_duel.rb": gem.benchmark };
  const change = {};
  for (const { file } of [...gem.harmless, plant]) change[file] = String(files[file]).replace("\n", "\n\n# Moved.\n");
  for (const edit of [...gem.harmless, plant]) change[edit.file] = edited(change[edit.file], edit);
  const dir = gitProject(files, change);
  const { benchmark, added } = await compare(dir);
  const [cause] = benchmark.causes;
  const isCaught = !benchmark.passed || benchmark.noticed.length > 0;
  const line = change[plant.file].split(plant.to)[0].split("\n").length;
  return {
    gem: gem.name,
    kind: plant.kind,
    cpu: `${benchmark.timed.cpu.median.toFixed(2)}×`,
    outcome: isCaught ? outcomeOf(cause, plant, line, join(dir, plant.file)) : "not caught",
    added,
    text: cause ? `${cause.file}:${cause.line} ${cause.text}` : "",
  };
}

function edited(source, { file, from, to }) {
  const result = source.replace(from, () => to);
  if (source.split(from).length !== 2 || result.split(to).length !== 2) throw new Error(`Not once in ${file}: ${from}`);
  return result;
}

/** `added` runs from the announcement of the search to the end of the command, so it includes writing the reports. */
async function compare(dir) {
  const json = join(scratch(), "result.json");
  const child = spawn(process.execPath, [cli, "--json", json], { cwd: dir });
  let output = "";
  let began;
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output += chunk;
      if (output.includes("Looking for causes")) began ??= performance.now();
    });
  }
  await once(child, "close");
  const added = (performance.now() - (began ?? Number.NaN)) / 1000;
  const [benchmark] = JSON.parse(readFileSync(json, "utf8")).benchmarks;
  if (!benchmark?.timed.cpu) throw new Error(output);
  return { benchmark, added };
}

function outcomeOf(cause, plant, line, path) {
  if (!cause) return "none";
  if (cause.file !== plant.file) return "elsewhere";
  if (cause.line >= line && cause.line < line + plant.to.split("\n").length) return "line";
  const within = ([first, last]) => [line, cause.line].every((each) => each >= first && each <= last);
  return methodsIn(path).some(within) ? "method" : "elsewhere";
}

/** The first and last line of each method, according to Ruby's own parser. */
function methodsIn(path) {
  const program = `
    def ranges(node)
      return [] unless node.is_a?(RubyVM::AbstractSyntaxTree::Node)
      return [[node.first_lineno, node.last_lineno]] if %i[DEFN DEFS].include?(node.type)
      node.children.flat_map { |child| ranges(child) }
    end
    p ranges(RubyVM::AbstractSyntaxTree.parse_file(ARGV[0]))`;
  return JSON.parse(execFileSync("ruby", ["-e", program, path], { encoding: "utf8" }));
}
