import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { USUAL_RUBY } from "../../../src/ci/github/ruby.ts";
import { execute } from "../../support/command.js";
import { minimalWorkflow } from "../../support/github/forge.ts";
import { manifest } from "../../support/github/runner.ts";
import { commit, git, repository, scratch, write } from "../../support/projects.ts";
import { toolsBin } from "../../support/tools.js";

const read = (path) => readFileSync(join(repository, path), "utf8");
const inFolder = (folder) => readdirSync(join(repository, folder)).map((name) => `${folder}/${name}`);
const workflowsIn = (page) => read(page).match(/(?<=^```yaml\n)(?=[^`]*^jobs:)[^`]*/gm) ?? [];

/** actionlint knows the inputs and outputs only of an action in the repository, so Duel is made one. */
function lint(workflows) {
  const dir = write(scratch(), { "action.yml": read("action.yml"), [manifest.runs.main]: "" });
  for (const [name, text] of workflows)
    write(dir, { [`.github/workflows/${name}`]: text.replaceAll("duel/action@v1", "./") });
  git(dir, "init");
  return execute(join(toolsBin(), "actionlint"), ["-oneline"], dir);
}

test("actionlint accepts this repository's workflows and all those in its docs", async () => {
  const pages = [...inFolder("."), ...inFolder("docs")].filter((path) => path.endsWith(".md"));
  const documented = pages.flatMap((page) =>
    workflowsIn(page).map((text, index) => [`${page.replace(/\W/g, "-")}-${index}.yml`, text]),
  );
  const own = inFolder(".github/workflows").map((path) => [path.split("/").at(-1), read(path)]);

  expect(workflowsIn("docs/recipes.md")).toHaveLength(read("docs/recipes.md").split("```yaml").length - 1);
  expect(await lint([...documented, ...own])).toMatchObject({ status: 0, output: "" });
});

test("it would refuse an input that the Action lacks", async () => {
  const { output } = await lint([["wrong.yml", `${minimalWorkflow()}        with: { limits: 2 }\n`]]);
  expect(output).toContain('input "limits" is not defined');
});

test("the reference shows action.yml's workflow, inputs and outputs, and the usual Ruby", () => {
  const page = read("docs/action.md");
  const section = (heading) => page.split(`## ${heading}\n`)[1].split("\n## ")[0];
  const rows = (heading) => section(heading).match(/(?<=^\| `)[\w-]+/gm);
  // The inputs that are also flags are named above the table, and explained with the settings.
  const shared = section("Inputs")
    .split("\n|")[0]
    .match(/(?<=`)[\w-]+(?=`)/g);

  expect(workflowsIn("docs/action.md")[0]).toBe(minimalWorkflow());
  expect([...shared, ...rows("Inputs")].sort()).toEqual(Object.keys(manifest.inputs).sort());
  for (const name of shared) expect(read("docs/configuration.md")).toContain(`\`--${name}\``);
  expect(rows("Outputs")).toEqual(Object.keys(manifest.outputs));
  expect(page).toContain(`Ruby ${USUAL_RUBY} `);
});

/** As GitHub treats a workflow's token: the workflows of a tag must be those of some branch. */
const REFUSING_WORKFLOWS = `#!/bin/sh
workflows=$(git rev-parse --quiet --verify "$3:.github/workflows") || exit 0
for branch in $(git for-each-ref --format='%(objectname)' refs/heads); do
  [ "$(git rev-parse "$branch:.github/workflows")" = "$workflows" ] && exit 0
done
exit 1
`;

test("a release moves the major tag, even if main's workflows have changed meanwhile", async () => {
  const origin = scratch();
  git(origin, "init", "--initial-branch=main");
  write(origin, { ".git/hooks/update": REFUSING_WORKFLOWS });
  const { run } = parse(read(".github/workflows/release.yml")).jobs["move-tag"].steps.at(-1);
  const release = async (version, meanwhile) => {
    commit(origin, { "package.json": JSON.stringify({ version }), ".github/workflows/ci.yml": version });
    git(origin, "tag", `v${version}`);
    const checkout = scratch();
    git(origin, "clone", `--branch=v${version}`, ".", checkout);
    if (meanwhile) commit(origin, meanwhile);
    expect(await execute("bash", ["-e", "-c", run], checkout, { RELEASE: `v${version}` })).toMatchObject({ status: 0 });
    return git(origin, "diff", "--name-status", `v${version}`, "v1");
  };

  expect(await release("1.0.0")).toBe("");
  expect(await release("1.1.0", { ".github/workflows/ci.yml": "later" })).toBe("D\t.github/workflows/ci.yml");
});
