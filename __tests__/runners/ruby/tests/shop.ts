// The sample shop with tests of its own, and what a result says of each action.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { commit, execute, git, write } from "../../../support/projects.ts";
import { must } from "../../../support/rails.js";
import { shop } from "../../../support/rails-sample.ts";
import { onNewestRuby } from "../../../support/tools.js";
import { compareIn } from "../../../support/versions.ts";

/** The shop with `files` committed, on a branch that `change` is then committed to. */
export async function changedShop(files, change, { gems = "", flags } = {}) {
  const dir = await shop({}, flags);
  if (gems) {
    write(dir, { Gemfile: `${readFileSync(join(dir, "Gemfile"), "utf8")}${gems}\n` });
    await must(execute("bundle", ["lock", "--local"], dir, onNewestRuby()));
  }
  commit(dir, files);
  git(dir, "switch", "-c", "change");
  commit(dir, change);
  return dir;
}

export const compareTests = (dir, flags = {}, env = {}) =>
  compareIn(dir, { jobs: "2", ...flags }, { env: { ...onNewestRuby(), ...env } });

export const actionOf = ({ benchmarks, message }, name) => benchmarks.find((it) => it.name === name) ?? { message };

/** By action, the measures that regressed. */
export const regressionsOf = ({ benchmarks }) =>
  Object.fromEntries(benchmarks.flatMap(({ name, regressed }) => (regressed.length > 0 ? [[name, regressed]] : [])));
