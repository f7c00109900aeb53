// Suites of pytest benchmarks on published packages, copied from the Python that .ci/install installs.
import { randomInt } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { onPython, pythonBin } from "../../__tests__/support/tools.js";
import { filesOf, gitProject } from "../support.js";

/** A benchmark makes this many calls, so that one more is 10% more work. */
const TIMES = 10;

const WORK = "src/work.py";

function sourcesOf(name) {
  const lib = join(pythonBin(), "../lib");
  const python = readdirSync(lib).findLast((it) => /^python3\.\d\d$/.test(it));
  const files = Object.entries(filesOf(join(lib, python, "site-packages", name))).filter(([path]) =>
    path.endsWith(".py"),
  );
  return Object.fromEntries(files.map(([path, text]) => [`src/${name}/${path}`, text]));
}

/** Functions and data that no benchmark uses, different every time, which move all that is loaded after them. */
function unrelatedCode() {
  const one = (_, index) =>
    `\nTEXT${index} = "${"x".repeat(randomInt(1, 700))}"\ndef extra${index}(a):\n    return [a.name${randomInt(1e6)}, TEXT${index}]\n`;
  return Array.from({ length: randomInt(1, 40) }, one).join("");
}

/** @param calls Each benchmark's name, and the expression that it repeats. */
function suiteOf(packages, preamble, calls) {
  const names = Object.keys(calls);
  const work = (timesOf = () => TIMES, line = "") =>
    preamble +
    names
      .map((name) => `\ndef ${name}():${line}\n    for _ in range(${timesOf(name)}):\n        ${calls[name]}\n`)
      .join("");
  const entry = `src/${packages[0]}/__init__.py`;
  const moved = (project) => ({ [entry]: project.read(entry) + unrelatedCode() });
  return {
    get env() {
      return { ...onPython(), PYTHONPATH: "src" };
    },
    create: () =>
      gitProject({
        ...Object.assign({}, ...packages.map(sourcesOf)),
        ".gitignore": "__pycache__\n.benchmarks\n",
        [WORK]: work(),
        "tests/test_work.py": `import work\n${names.map((name) => `\ndef test_${name}(benchmark):\n    benchmark(work.${name})\n`).join("")}`,
      }),
    survey: () => ({ names }),
    /** New code, and a new line on every benchmark's path. */
    harmless: (project) => ({
      candidate: { ...moved(project), [WORK]: work(undefined, `\n    revision = ${randomInt(2, 1e6)}`) },
    }),
    slower: (project, name) => ({
      candidate: { ...moved(project), [WORK]: work((each) => TIMES + Number(each === name)) },
      target: { name: `tests/test_work.py::test_${name}` },
    }),
  };
}

export const PYTHON_SUITES = {
  "python-files": suiteOf(
    ["tomli", "pathspec"],
    `import pathspec, tomli
LINES = ["*.pyc", "build/", "!keep.pyc", "docs/**/*.html", "/tmp"]
SPEC = pathspec.GitIgnoreSpec.from_lines(LINES)
PATHS = [f"src/part{index}/file{index}.py{'c' * (index % 2)}" for index in range(20)]
`,
    {
      keys: String.raw`tomli.loads("a = 1\nb.c = true\nd = 2.5\n")`,
      strings: String.raw`tomli.loads('a = "one\\ttwo \\u00e9 three"')`,
      arrays: 'tomli.loads("a = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]")',
      tables: String.raw`tomli.loads("[[a]]\nb = 1\n[[a]]\nb = 2\n[c.d]\ne = {f = 1}\n")`,
      dates: 'tomli.loads("a = 1979-05-27T07:32:00-08:00")',
      comments: String.raw`tomli.loads("# A comment.\n" * 20)`,
      patterns: "pathspec.GitIgnoreSpec.from_lines(LINES)",
      match_one: "SPEC.match_file(PATHS[1])",
      match_many: "list(SPEC.match_files(PATHS))",
      normalize: "[pathspec.util.normalize_file(path) for path in PATHS]",
    },
  ),
  // pytest itself imports this package, so no worker can be given a pytest that is already loaded.
  "python-pygments": suiteOf(
    ["pygments"],
    `from pygments import format, formatters, lexers
PYTHON, JSON, SQL, CSS, C = (lexers.get_lexer_by_name(name) for name in ["python", "json", "sql", "css", "c"])
TOKENS = list(PYTHON.get_tokens("def add(a, b=1):\\n    return a + b  # A sum.\\n"))
HTML, TERMINAL, LATEX, SVG = (formatters.get_formatter_by_name(name) for name in ["html", "terminal", "latex", "svg"])
`,
    {
      lex_python: 'list(PYTHON.get_tokens("total = sum(prices) * 1.2"))',
      lex_json: `list(JSON.get_tokens('{"a": [1, 2.5, null], "b": "text"}'))`,
      lex_sql: 'list(SQL.get_tokens("SELECT a FROM b WHERE c = 1"))',
      lex_css: 'list(CSS.get_tokens("a { color: red }"))',
      lex_c: 'list(C.get_tokens("int a = b + 1;"))',
      html: "format(TOKENS, HTML)",
      terminal: "format(TOKENS, TERMINAL)",
      latex: "format(TOKENS, LATEX)",
      svg: "format(TOKENS, SVG)",
      find_lexer: 'lexers.get_lexer_by_name("json")',
    },
  ),
};
