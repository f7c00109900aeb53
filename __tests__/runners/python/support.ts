import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { COUNTS_ONLY, duel, scratch } from "../../support/projects.ts";
import { onPython, pythonBin } from "../../support/tools.js";

export const python = (dir, args = [], env = {}) => duel(dir, args, { ...onPython(), ...env });

export const IGNORED = { ".gitignore": ".venv\nbuild\n*.egg-info\n*.so\n_version.py\n" };

/** Makes `.venv` in a project. It sees the pytest and the setuptools of the Python that it is made from. */
export function makeEnvironment(dir) {
  execFileSync(join(pythonBin(), "python"), ["-m", "venv", "--system-site-packages", "--without-pip", ".venv"], {
    cwd: dir,
  });
}

/** Installs into a project's `.venv`, with no registry. */
export function install(dir, ...what) {
  const flags = ["--offline", "--no-cache", "--no-build-isolation", "--no-deps", "--python", ".venv/bin/python"];
  execFileSync(join(pythonBin(), "uv"), ["pip", "install", ...flags, ...what], { cwd: dir, stdio: "pipe" });
}

/** A benchmark file that writes down what `expression` is on each side. */
export const witness = (imports, expression) => `
import os, ${imports}

def test_seen(benchmark):
    side = "candidate" if os.path.exists("candidate") else "baseline"
    with open(os.environ["SEEN"], "a") as file:
        print(side, ${expression}, file=file)
    benchmark(int)
`;

/** Compares a project that has a `witness`, whose change adds a file named `candidate`. `seen` is what the sides wrote. */
export async function compareSeeing(dir, args = [], env = {}) {
  const file = join(scratch(), "seen");
  const ended = await python(dir, args, { ...COUNTS_ONLY, SEEN: file, ...env });
  const lines = ended.status === 0 ? readFileSync(file, "utf8").trim().split("\n") : [ended.output];
  return { ...ended, seen: [...new Set(lines)].sort() };
}
