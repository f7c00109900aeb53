// Projects whose allocation counts tell which code each side ran.
import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { compare } from "../../src/run/compare.ts";
import { parseOptions } from "../../src/settings/options.ts";
import { git, scratch } from "./projects.ts";

/** Ruby for a module whose `work` makes that many objects. */
export const making = (objects, name = "Shop") => `module ${name}
  def self.work = ${objects}.times { Object.new }
end
`;

export const counting = (call = "Shop.work", name = "work") =>
  `duel(${JSON.stringify(name)}, only: :count) { ${call} }\n`;

export const gemspec = (name, more = "", version = '"1.0.0"') => `Gem::Specification.new do |s|
  s.name = "${name}"
  s.version = ${version}
  s.summary = "A fixture"
  s.authors = ["test"]
  s.files = Dir["lib/**/*"]
  ${more}
end
`;

export const configure = (...lines) => `Duel.configure do |c|\n${lines.join("\n")}\nend\n`;

/** A gem with one benchmark. */
export const shop = (objects = 1) => ({
  "shop.gemspec": gemspec("shop"),
  "lib/shop.rb": making(objects),
  "duel/shop_duel.rb": counting(),
});

/** Counts need few rounds, and few tests read the causes. */
const QUICK = { jobs: "1", confidence: "0.5", causes: "0" };

/** Compares in this process. `objects` is what an iteration made on the baseline and on the candidate. */
export async function compareIn(dir, flags = {}, { env = {}, candidate, ...front } = {}) {
  const steps = [];
  const options = parseOptions({ candidate: dir, ...QUICK, ...flags }, (name) => `--${name}`, {});
  const progress = (event) => event.type === "step" && steps.push(event.text);
  const { result } = await compare(options, { env: { ...process.env, ...env }, progress, ...front }, candidate);
  const objects = (name = "work") => {
    const benchmark = result.benchmarks.find((benchmark) => benchmark.name === name);
    const counted = benchmark?.counted.allocations;
    if (!counted) return result.message ?? benchmark?.error ?? benchmark?.skipped;
    return [counted.baseline, counted.candidate].map((count) => Math.round(count / counted.n));
  };
  return { ...result, objects, steps: steps.join("\n") };
}

/** All that git knows of a checkout, to show that a run changed none of it. */
export const gitState = (dir) =>
  [
    ["status", "--porcelain", "-uall"],
    ["ls-files", "--stage"],
    ["for-each-ref"],
    ["stash", "list"],
    ["worktree", "list"],
    ["config", "--local", "--list"],
    ["diff"],
  ]
    .map((args) => git(dir, ...args))
    .join("\n");

/** A `Cache` in a folder. Like a runner's, it restores an entry to whichever workspace asks. */
export function folderCache() {
  const folder = scratch();
  return {
    folder,
    async restore([path], key) {
      if (existsSync(join(folder, key))) cpSync(join(folder, key), path, { recursive: true, verbatimSymlinks: true });
      return existsSync(join(folder, key));
    },
    async save([path], key) {
      rmSync(join(folder, key), { recursive: true, force: true });
      cpSync(path, join(folder, key), { recursive: true, verbatimSymlinks: true });
    },
  };
}

/** A new clone, as a fresh runner would have it. */
export function cloneOf(dir, ...flags) {
  const clone = join(scratch(), "project");
  git(dir, "clone", ...flags, `file://${dir}`, clone);
  return clone;
}
