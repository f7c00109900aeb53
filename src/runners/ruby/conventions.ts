import { basename, dirname, join } from "node:path";
import { entryAt, namesIn, textOf } from "../../system/files.ts";
import type { Conventions } from "../language.ts";

const HELPER_NAMES = [
  ["surely", /(^|[/_])(duel|bench)_(helpers?|support)\.rb$/],
  ["likely", /(^|\/)(benchmarks?|perf|test|spec)_(helpers?|support)\.rb$/],
  ["perhaps", /(^|\/)(helpers?|support)\.rb$/],
] as const;
const REQUIRE_RELATIVE = /\brequire_relative[\s(]*["']([^"'#\n]+)["']/g;
const OF_BUNDLE = /(^|\/)(Gemfile|gems\.(rb|locked))[^/]*$|\.gemfile(\.lock)?$/;

/** What the names and the text of a Ruby project's files tell. */
export const rubyConventions: Conventions = {
  isSource: (path) => path.endsWith(".rb"),
  isManifest: (path) => OF_BUNDLE.test(path),
  // What is on the load path may be autoloaded.
  needsImport: (path) => path.endsWith(".rb") && !/(^|\/)(lib|app|ext)\//.test(path),
  helperName: (path) => HELPER_NAMES.find(([, pattern]) => pattern.test(path))?.[0],
  loadedBy: requiredBy,
  isReadByManifest: isReadByGemspec,
};

function requiredBy(project: string, file: string): string[] {
  const text = file.endsWith(".rb") ? (textOf(join(project, file)) ?? "") : "";
  return [...text.matchAll(REQUIRE_RELATIVE)]
    .map(([, name = ""]) => join(dirname(file), name.replace(/(\.rb)?$/, ".rb")))
    .filter((path) => entryAt(join(project, path)));
}

/** Gemspecs often take their description from the README, and a build under Bundler evaluates them. */
function isReadByGemspec(file: string, root: string): boolean {
  const gemspecs = namesIn(root).filter((name) => name.endsWith(".gemspec"));
  const lines = gemspecs.flatMap((name) => textOf(join(root, name))?.split("\n") ?? []);
  return dirname(file) === root && lines.some((line) => /\b(read|open)/.test(line) && line.includes(basename(file)));
}
