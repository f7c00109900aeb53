// Changes that fit any suite. A change is `{ baseline, candidate }`: files to commit on main first, if any, and files to
// commit on the branch. A planted one also names its `target`, the benchmark that it slows down.
import { randomInt } from "node:crypto";
import { repeat } from "../shared/machine.js";
import { median, scratch, write } from "../support.js";

/** Code that no benchmark calls, different every time, which moves everything that is loaded after it. */
export function unrelatedCode() {
  const methods = Array.from({ length: randomInt(1, 40) }, (_, index) => {
    const text = "x".repeat(randomInt(1, 700));
    return `  TEXT${index} = "${text}"\n  def self.extra${index}(a) = [a, :name${randomInt(1e6)}, TEXT${index}].map(&:to_s)\n`;
  });
  return `module Unrelated\n${methods.join("")}end\n`;
}

/** The project's files with a statement above each of some places, given as place => Ruby, and `top` in its entry. */
export function edited(project, statements, top = "") {
  const files = { [project.suite.entry]: project.read(project.suite.entry) };
  const places = Object.entries(statements).map(([place, ruby]) => [...place.split(":"), ruby]);
  for (const [file, line, ruby] of places.sort((a, b) => b[1] - a[1])) {
    const lines = (files[file] ?? project.read(file)).split("\n");
    files[file] = lines.toSpliced(line - 1, 0, lines[line - 1].match(/^\s*/)[0] + ruby).join("\n");
  }
  files[project.suite.entry] = files[project.suite.entry].replace(/^(#.*\n|\n)*/, (comments) => comments + top);
  return files;
}

/** One assignment of an integer, which takes about 2 ns, at each place. */
const trifles = (places) => Object.fromEntries(places.map((place) => [place, `_revision = ${randomInt(2, 1e6)}`]));

const leastBy = (items, cost) => items.toSorted((a, b) => cost(a) - cost(b))[0];

/** New methods, and edits to up to three methods or branches that no benchmark runs. */
export function unreached(project) {
  const { unused } = project.survey;
  const places = unused.slice(0, 3).map(() => unused[randomInt(unused.length)]);
  return { candidate: edited(project, trifles(places), unrelatedCode()) };
}

/** New methods, and a new line on every benchmark's path, wherever on that path it costs the suite least. */
export function reached(project) {
  const { benchmarks } = project.survey;
  if (benchmarks.length === 0) throw new Error("This suite cannot be surveyed, so no line can be put on its paths.");
  const cost = (place) => Math.max(...benchmarks.map(({ places, nanoseconds }) => (places[place] ?? 0) / nanoseconds));
  const chosen = [];
  for (const { places } of benchmarks)
    if (!chosen.some((place) => place in places)) chosen.push(leastBy(Object.keys(places), cost));
  return { candidate: edited(project, trifles(chosen), unrelatedCode()) };
}

/** From an older release of the gem to the suite's own. */
export function release({ suite }) {
  const [older, newer] = [suite.olderSources(), suite.sources()];
  const without = (files) => Object.fromEntries(Object.keys(files).map((path) => [path, null]));
  return { baseline: { ...without(newer), ...older }, candidate: { ...without(older), ...newer } };
}

/**
 * The baseline runs this many steps of every plant's loop too. A loop's first steps and its end cost about 130 ns more
 * than their share, which would double a plant of 3% in a call of 4 µs.
 */
const STEPS_ON_BOTH_SIDES = 100;

/** A loop that makes no objects, so that only a timing can catch it. */
const spin = (steps) => `_left = ${STEPS_ON_BOTH_SIDES} + ${steps}; _left -= 1 while _left > 0`;

/** The ways to add `steps` to a place. In all but the first, no changed line runs in a benchmark. */
export const PLANTS = {
  line: (project, place, steps) => ({
    baseline: edited(project, { [place]: spin(0) }),
    candidate: edited(project, { [place]: spin(steps) }, unrelatedCode()),
  }),

  constant(project, place, steps) {
    const files = (top) => edited(project, { [place]: spin("::PLANTED_STEPS") }, top);
    return { baseline: files("PLANTED_STEPS = 0\n"), candidate: files(`${unrelatedCode()}PLANTED_STEPS = ${steps}\n`) };
  },

  // Both versions hold two patches of a core method, and the change applies the slower one.
  core(project, place, steps) {
    const patch = (name, count) => `module ${name}\n  def itself\n    ${spin(count)}\n    self\n  end\nend\n`;
    const files = (more) => edited(project, { [place]: "1r.itself" }, patch("Fast", 0) + patch("Slow", steps) + more);
    return {
      baseline: files("Rational.prepend(Fast)\n"),
      candidate: files(`Rational.prepend(Slow)\n${unrelatedCode()}`),
    };
  },

  // The gem's two releases lie outside the project, and only the Gemfile changes.
  gem(project, place, steps) {
    const gemfile = (version, count) => {
      const dir = write(scratch(), {
        "helper.gemspec": `Gem::Specification.new("helper", "${version}") { |s| s.summary = "A plant"; s.authors = ["test"] }\n`,
        "lib/helper.rb": `module Helper\n  def self.call\n    ${spin(count)}\n  end\nend\n`,
      });
      return { Gemfile: `gem "helper", "${version}", path: "${dir}"\n` };
    };
    const files = edited(project, { [place]: "::Helper.call" }, 'require "helper"\n');
    return { baseline: { ...files, ...gemfile("1.0", 0) }, candidate: gemfile("1.1", steps) };
  },
};

const ROUGH_NANOSECONDS_A_STEP = 15;

/** With fewer steps than this to one percent, a plant's size would be too coarse. */
const FEWEST_STEPS = 3;

/**
 * Where slowdowns can be planted: `{ name, place, steps }` for each benchmark that has a place which no other runs.
 * `steps` there cost it one percent. That is scaled down from a plant that about doubles its time, which is large
 * enough for noise not to matter. The limit is out of reach, so that those runs are short.
 */
export async function calibrate(project, runs = 3) {
  const { benchmarks } = project.survey;
  const targets = benchmarks.flatMap(({ name, places, nanoseconds }) => {
    const own = Object.keys(places).filter((place) => benchmarks.filter((each) => place in each.places).length === 1);
    const place = leastBy(own, (each) => places[each]);
    return place ? [{ name, place, steps: Math.ceil(nanoseconds / ROUGH_NANOSECONDS_A_STEP / places[place]) }] : [];
  });
  const files = (stepsOf) => edited(project, Object.fromEntries(targets.map((it) => [it.place, spin(stepsOf(it))])));
  const change = { baseline: files(() => 0), candidate: files(({ steps }) => steps) };
  const ended = await repeat(runs, () => project.run(change, { inputs: { limit: "50", notice: "40" } }));
  const percentOf = (name) => 100 * (median(ended.map((run) => run.benchmark(name).timed.cpu.median)) - 1);
  return targets
    .map((target) => ({ ...target, steps: target.steps / percentOf(target.name) }))
    .filter(({ steps }) => steps >= FEWEST_STEPS);
}
