// What Duel spends before the first sample, and on a run with nothing to compare.
import { statSync } from "node:fs";
import { join } from "node:path";
import { duel, execute, gitProject, median, table } from "./support.js";

const gem = {
  ".gitignore": "*.so\n*.o\nMakefile\n",
  "shop.gemspec": `Gem::Specification.new("shop", "1.0") { |s| s.summary = "A fixture"; s.authors = ["test"] }\n`,
  "lib/shop.rb": "module Shop; end\n",
  // The first call of a run leaves a file, whose time is when preparation ended.
  "duel/shop_duel.rb": `duel("work", only: :count) do
    once { File.open(ENV.fetch("FIRST_CALL"), File::CREAT | File::EXCL).close rescue Errno::EEXIST }
  end\n`,
};

const bundled = { ...gem, Gemfile: 'gemspec\ngem "rake"\n', ".duel.rb": "Duel.configure { |c| c.limit = 1.02 }\n" };

const native = {
  ...bundled,
  "lib/shop.rb": 'require "engine"\n',
  "ext/extconf.rb": 'require "mkmf"\ncreate_makefile "engine"\n',
  "ext/engine.c": "#include <ruby.h>\nvoid Init_engine(void) {}\n",
  Rakefile: `file("lib/engine.so" => "ext/engine.c") { sh "cd ext && ruby extconf.rb && make && cp engine.so ../lib" }
    task compile: "lib/engine.so"\n`,
};

const many = Array.from({ length: 10_000 }, (_, n) => [`app/${n % 500}/file_${n}.rb`, `# ${n}\n`.repeat(200)]);

const PROJECTS = {
  "A small gem": gem,
  "With a Gemfile and .duel.rb": bundled,
  "And a C extension": native,
  "10,000 files, with a Gemfile and .duel.rb": { ...bundled, ...Object.fromEntries(many) },
};

async function untilFirstCall(dir, run) {
  const FIRST_CALL = join(dir, "..", `first-call-${run}`);
  const began = Date.now();
  const { status, output } = await duel(dir, [], { FIRST_CALL });
  if (status !== 0) throw new Error(output);
  return statSync(FIRST_CALL).mtimeMs - began;
}

async function nothingToCompare(dir) {
  const { result, seconds, output } = await duel(dir, ["--base", "HEAD"]);
  if (result.status !== "nothing_to_compare") throw new Error(output);
  return seconds * 1000;
}

async function medianOf(runs, measure) {
  const values = [];
  for (let run = 1; run <= runs; run++) values.push(await measure(run));
  return `${Math.round(median(values))} ms`;
}

export default async function prepare(runs = 7) {
  const rows = [["Project", "To the first call, cold", "Warm", "Nothing to compare"]];
  for (const [name, files] of Object.entries(PROJECTS)) {
    const dir = gitProject(files, { "lib/more.rb": "" });
    const cold = await medianOf(1, () => untilFirstCall(dir, 0));
    const warm = await medianOf(runs, (run) => untilFirstCall(dir, run));
    rows.push([name, cold, warm, await medianOf(runs, () => nothingToCompare(dir))]);
  }
  const node = await medianOf(runs, async () => (await execute(process.execPath, ["-e", ""], ".")).seconds * 1000);
  console.log(
    `From the start of the command, Node's own ${node} included. Medians of ${runs} runs; cold is one run.\n`,
  );
  table(rows);
}
