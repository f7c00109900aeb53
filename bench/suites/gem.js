// Suites that are a gem's sources and a file of benchmarks from this folder.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execute, fetchGem, filesOf, gitProject, must, onNewestRuby } from "../support.js";

const here = (file) => new URL(file, import.meta.url).pathname;

/** A published gem, and an older release of it. */
export function published(name, older, release) {
  const sourcesOf = (version) => () =>
    Object.fromEntries(Object.entries(filesOf(fetchGem(name, version))).filter(([path]) => /^(lib|ext)\//.test(path)));
  return { sources: sourcesOf(release), olderSources: sourcesOf(older) };
}

/** With `config`, the gem needs Duel to build or load it, and so cannot be surveyed. */
export function gemSuite(name, { sources, olderSources, entry = `lib/${name}.rb`, config }) {
  const create = () =>
    gitProject({
      ...sources(),
      ...(config && { ".duel.rb": `Duel.configure { |c| ${config} }\n` }),
      ".gitignore": "*.o\n*.so\nMakefile\nmkmf.log\n/tmp\n",
      [`${name}.gemspec`]: `Gem::Specification.new("${name}", "1.0")\n`,
      [`duel/${name}_duel.rb`]: readFileSync(here(`${name}_duel.rb`)),
    });
  return { create, entry, sources, olderSources, survey: config ? () => ({ unused: [], benchmarks: [] }) : survey };
}

/**
 * A place is a "file:line" above which a statement can be added. `unused` lists those that never run. Each of
 * `benchmarks` has a `name`, the rough `nanoseconds` of a call, and `places`: how often a call runs each.
 */
async function survey(dir) {
  const { stdout } = await must(execute("ruby", ["-Ilib", here("survey.rb")], dir, onNewestRuby()));
  const { unused, benchmarks } = JSON.parse(stdout);
  const texts = {};
  const isPlace = (place) => {
    const [file, line] = place.split(":");
    texts[file] ??= readFileSync(join(dir, file), "utf8").split("\n");
    return opensBody(texts[file][line - 2] ?? "", texts[file][line - 1]);
  };
  return {
    unused: unused.filter(isPlace),
    benchmarks: benchmarks.map(({ lines, ...benchmark }) => ({
      ...benchmark,
      places: Object.fromEntries(Object.entries(lines).filter(([place]) => isPlace(place))),
    })),
  };
}

/** Whether `line` is the first statement of a method or a branch that starts on the line `above`. */
const opensBody = (above, line) =>
  /^\s*(def|if|elsif|else|unless|when)\b/.test(above) &&
  !/([,&|(\\=]|\b(end|and|or))\s*$|\) = |\bthen\b|^\s*def \S+ = /.test(above) &&
  !/^\s*(elsif|else|when|end)\b/.test(line);
