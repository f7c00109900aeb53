import { join } from "node:path";
import { entryAt } from "../../system/files.ts";
import { shellWord } from "../../text/shell.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";
import type { FirstBenchmarks, WorkflowStep } from "../language.ts";
import { pyprojectIn, requirementsIn } from "./requirements.ts";

const FIRST_FILE = "benchmarks/test_first.py";

const FIRST_BENCHMARK = `# Duel calls the function that \`benchmark\` is given many times on both versions, and compares its time.
# To run this file with pytest alone, install pytest-benchmark.
def test_example(benchmark):
    words = [f"word {index}" for index in range(100)]

    result = benchmark(lambda: sorted(word.upper() for word in words))

    assert result[0] == "WORD 0"
`;

export function howToBegin(): string[] {
  return [
    `Run "duel init", or write a test that uses the benchmark fixture, such as ${FIRST_FILE}:`,
    "  def test_sort(benchmark):\n      benchmark(sorted, [3, 1, 2])",
  ];
}

export function firstBenchmarks(): FirstBenchmarks {
  return {
    files: { [FIRST_FILE]: FIRST_BENCHMARK },
    advice: [`Replace the example in ${FIRST_FILE} with calls to your own code.`],
  };
}

/** Installs the project and what its tests need, with the tool that its lockfile is for. */
export function workflowSteps({ project, directory }: { project: string; directory: string }): WorkflowStep[] {
  const has = (file: string): boolean => entryAt(join(project, file)) !== undefined;
  const run = (...words: string[]): WorkflowStep => ({
    run: (directory ? `cd ${shellWord(directory)} && ` : "") + words.map(shellWord).join(" "),
  });
  const manifest = pyprojectIn(project);
  const [extras, groups] = [
    withPytest(manifest.project["optional-dependencies"]),
    withPytest(manifest["dependency-groups"]),
  ];
  const flags = (flag: string, values: string[]): string[] => values.flatMap((value) => [flag, value]);
  // A project may have only its code's dependencies in the lockfile.
  const pytest = extras.length + groups.length > 0 ? [] : ["pytest"];
  if (has("uv.lock")) {
    const sync = run("uv", "sync", ...flags("--extra", extras), ...flags("--group", groups));
    return [{ uses: "astral-sh/setup-uv@v7" }, sync, ...pytest.map((name) => run("uv", "pip", "install", name))];
  }
  const version = has(".python-version")
    ? ["python-version-file", join(directory, ".python-version")]
    : ["python-version", "3.x"];
  const setUp = { uses: "actions/setup-python@v6", with: Object.fromEntries([version]) };
  if (has("poetry.lock")) {
    const inProject = { run: "pipx install poetry && poetry config virtualenvs.in-project true" };
    return [setUp, inProject, run("poetry", "install", ...flags("--extras", extras))];
  }
  const isPackage = Boolean(manifest.project.name ?? manifest.tool.poetry.name) || has("setup.py");
  const files = matchFiles(project, ["requirements.txt", "{*requirements*,requirements/*}.txt"]).filter((file) =>
    /^requirements\.txt$|test|dev|bench/.test(file),
  );
  const itself = isPackage ? ["-e", extras.length > 0 ? `.[${extras.join(",")}]` : "."] : [];
  // Groups need pip 25.1.
  const upgrade = groups.length > 0 ? [{ run: "pip install --upgrade pip" }] : [];
  return [
    setUp,
    ...upgrade,
    run("pip", "install", ...itself, ...flags("--group", groups), ...flags("-r", files), ...pytest),
  ];
}

/** The names of the lists of requirements that have pytest, or a plugin that benchmarks are written for. */
function withPytest(lists: Record<string, unknown[]>): string[] {
  const isWanted = ({ name }: { name: string }): boolean => /^pytest(-benchmark|-codspeed)?$/.test(name);
  return Object.entries(lists).flatMap(([name, texts]) => (requirementsIn(texts).some(isWanted) ? name : []));
}
