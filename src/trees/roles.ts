import { basename, join } from "node:path";
import { entryAt, namesIn } from "../system/files.ts";
import { isManifest, namesDependencies } from "./manifests.ts";
import { isNativeSource } from "./native.ts";

// What a file is for, as far as its path tells. Paths are relative to the project, and may lead out of it.

const CODE_FOLDER = /^(lib|app|ext|src|source|exe|bin|config|db|vendor|node_modules)$/;
const SERVED_FOLDER = /^(views|templates|public|static)$/;
const TEMPLATE =
  /\.(erb|haml|slim|j?builder|liquid|mustache|sql|vue|svelte|ejs|hbs|pug|njk|twig|h?eex|tmpl|j2|jinja2?)$/i;
const SOURCE =
  /\.(rb|rake|ru|[cm]?[jt]sx?|py[xi]?|(ba|z)?sh|java|kts?|scala|clj|swift|cs|php|pl|lua|exs?|erl|hs|ml|dart|jl|r|mk|cmake|so|wasm|jar)$|^(rake|make|docker)file$|^CMakeLists\.txt$/i;

const PROSE = /\.(md|markdown|rdoc|rst|adoc|textile|png|jpe?g|gif|svg|webp)$/i;
const NOTICE =
  /^((MIT-|UN)?LICEN[CS]E([-_]\w+)?|README|CHANGE(S|LOG)|HISTORY|NEWS|COPYING|NOTICE|AUTHORS|CONTRIBUT(ING|ORS)|TODO)(\.txt)?$/i;
const DOCS_FOLDER = /^(docs?|documentation)\//;

const CI_FILE =
  /^(\.(github|gitea|forgejo)\/workflows\/|\.(circleci|buildkite)\/|\.gitlab\/ci\/.*\.ya?ml$|\.(gitlab-ci|travis)\.yml$)/;
const CHORE_FOLDER = /^\.((github|gitea|forgejo|gitlab)\/([^/]+$|\w+_templates?\/)|(vscode|idea|devcontainer)\/)/i;
const CHORE_FILE =
  /^(\.(gitignore|git-blame-ignore-revs|mailmap|editorconfig|rspec|yardopts|document|simplecov)|\.(rubocop|standard|eslint|prettier|markdownlint|yamllint|golangci|codeclimate|pre-commit|readthedocs)[^/]*|\.?(codecov\.ya?ml|renovate\.json5?)|CODEOWNERS|CITATION\.cff)$/;

const TEST_FOLDER = /^(tests?|specs?|features)$/;
/** These names are only ever used for tests, wherever the folder is. */
const SURELY_TEST_FOLDER = /^(test[-_]?data|__(tests|fixtures|snapshots)__)$/;
const TEST_FILE = /_test\.go$|\.(test|spec)\.[cm]?[jt]sx?$/;
const MEASURING_FOLDER = /^(tests?|fixtures?|bench[\w-]*|perf(ormance|tests?)?([-_][\w-]+)?)$/i;
const SAMPLES_FOLDER = /^(_*fixtures?_*|(test[-_]?)?data|samples?|corpus|inputs?)$/;
const RAILS_DATA = /(^|\/)(fixtures\/(?!files\/).*\.yml(\.erb)?$|(seeds|factories|fabricators)[/.])/;
const PREPARATION = /(^|\/)(rakefile(\.rb)?$|db\/(\w*migrate\/|seeds[/.]|\w*(schema\.rb|structure\.sql)$))/i;
/** Declarations of types, and the settings of JavaScript's tools. In a folder of code, `app.config.ts` is code. */
const OF_JAVASCRIPT_TOOLS = /\.d\.[cm]?ts$|^(?!(.*\/)?(src|lib|app)\/).*\.config\.[cm]?[jt]s$/;
const PYTHON_STUB = /\.pyi$/;
const RAILS_APPS = ["", "test/dummy", "spec/dummy"];

export function isDocumentation(path: string): boolean {
  const { folders, name, inner } = partsOf(path);
  if (DOCS_FOLDER.test(inner)) return true;
  const isInCode = folders.some(
    (folder) => CODE_FOLDER.test(folder) || SERVED_FOLDER.test(folder) || folder === "data",
  );
  return !isInCode && (PROSE.test(name) || NOTICE.test(name));
}

/** Whether a file's name marks it as part of a program. */
export function isSource(path: string): boolean {
  const name = basename(path);
  return SOURCE.test(name) || TEMPLATE.test(name) || isNativeSource(name) || namesDependencies(name);
}

/** Whether a file's name marks it as a template or a query, which some other program runs. */
export function isTemplate(path: string): boolean {
  return TEMPLATE.test(path);
}

/** Whether a file is one of those that build a project or fill its database, before any benchmark runs. */
export function preparesProject(path: string): boolean {
  return PREPARATION.test(path) || OF_JAVASCRIPT_TOOLS.test(path) || PYTHON_STUB.test(path);
}

export function isCiFile(path: string): boolean {
  return CI_FILE.test(partsOf(path).inner);
}

/** The settings of editors, linters and the forge. */
export function isChore(path: string): boolean {
  const { inner } = partsOf(path);
  return CHORE_FOLDER.test(inner) || CHORE_FILE.test(inner);
}

export function isTest(project: string, path: string): boolean {
  return testFolderIn(project, path) >= 0 || (TEST_FILE.test(path) && !/(^|\/)(lib|app)\//.test(path));
}

/** Whether a file is one that Ruby's tests may load, apart from the tests: a helper, a factory, a fixture or the seeds. */
export function supportsTests(project: string, path: string): boolean {
  const isOfTests = isTest(project, path) && !TEST_FILE.test(path) && !/_(test|spec)\.rb$/.test(path);
  return isOfTests || /(^|\/)db\/seeds[/.]/.test(path);
}

/** Whether a file is data under a test or benchmark folder, which both sides should be given alike. */
export function isTestData(project: string, path: string): boolean {
  const { folders, name, inner } = partsOf(path);
  const start = testFolderIn(project, path, MEASURING_FOLDER);
  if (start < 0) return false;
  const isRails = (): boolean => RAILS_APPS.some((app) => entryAt(join(project, app, "config/application.rb")));
  if (RAILS_DATA.test(inner) && !inner.includes("fixtures/files/") && isRails()) return false;
  // A package's own `fixtures` module is code, unlike the `fixtures` of its tests.
  const isModule = start > 0 && folders[start]?.startsWith("fixture");
  // Tests are often laid out like the code that they test, as in `spec/lib/fixtures`.
  const mirrors = TEST_FOLDER.test(folders[start] ?? "") && folders[start + 1] === "lib";
  const below = folders.slice(mirrors ? start + 2 : start);
  const telling = below.find((folder) => SAMPLES_FOLDER.test(folder) || CODE_FOLDER.test(folder));
  if (telling && !isModule) return SAMPLES_FOLDER.test(telling);
  // Deeper down, a folder such as `pages/performance` is as likely to be a part of the application.
  if (start > 0 && TEMPLATE.test(name)) return false;
  return !(SOURCE.test(name) || isNativeSource(name) || namesDependencies(name) || isScript(project, path));
}

/** Whether a file is a program whose name has no extension. */
export function isScript(project: string, path: string): boolean {
  const entry = basename(path).includes(".") ? undefined : entryAt(join(project, path));
  return entry?.isFile() === true && (entry.mode & 0o100) !== 0;
}

/**
 * The index of the first of a path's folders that holds tests. It is -1 if there is none, or if it is inside a folder
 * of code.
 * @param anywhere More names, which count at any depth. A name such as `spec` counts only at the top of a project.
 */
function testFolderIn(project: string, path: string, anywhere?: RegExp): number {
  const { folders, above } = partsOf(path);
  const isTop = (depth: number): boolean =>
    depth === 0 || namesIn(join(project, above, ...folders.slice(0, depth))).some(isManifest);
  const index = folders.findIndex(
    (folder, depth) =>
      SURELY_TEST_FOLDER.test(folder) || anywhere?.test(folder) || (TEST_FOLDER.test(folder) && isTop(depth)),
  );
  const mayBeInSrc = SURELY_TEST_FOLDER.test(folders[index] ?? "");
  const isCode = (folder: string): boolean =>
    (CODE_FOLDER.test(folder) || SERVED_FOLDER.test(folder)) && !(mayBeInSrc && folder === "src");
  return folders.slice(0, index).some(isCode) ? -1 : index;
}

function partsOf(path: string): { above: string; inner: string; folders: string[]; name: string } {
  const inner = path.replace(/^(\.\.\/)+/, "");
  return { above: path.slice(0, -inner.length), inner, folders: inner.split("/").slice(0, -1), name: basename(path) };
}
