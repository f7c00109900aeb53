import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** Where .ci/install puts what Debian does not have. */
export const installed = join(homedir(), ".cache/duel-dev");

function bin(folder) {
  if (process.env.TEST_PROJECT === "unit") {
    throw new Error("A unit test cannot use what .ci/install installs. Name its file *.integration.test.ts.");
  }
  const path = join(installed, folder, "bin");
  if (!existsSync(path)) throw new Error(`${path} is missing. Run .ci/install.`);
  return path;
}

/** The folder with act, gitea, actionlint and Node 24. */
export const toolsBin = () => bin("tools");

/** The folder with the newest Ruby, its compilers and the gems that tests use. */
export const newestRubyBin = () => bin("ruby");

/** The folder with Go, Clang, ccache and, if the machine had none, Rust. */
export const compilersBin = () => bin("compilers");

/** An environment in which `ruby` is the newest one. */
export const onNewestRuby = () => ({ PATH: `${newestRubyBin()}:${process.env.PATH}` });

/** The folder with Python, pytest and its plugins, pip and uv. */
export const pythonBin = () => bin("python");

/** An environment in which `python3` is that one. */
export const onPython = () => ({ PATH: `${pythonBin()}:${process.env.PATH}`, VIRTUAL_ENV: "", PYTHONPATH: "" });
