import { join } from "node:path";
import { parse, stringify } from "yaml";
import * as z from "zod";
import type { WorkflowStep } from "../../runners/language.ts";
import type { Settings } from "../../settings/settings.ts";
import { entryAt, ifReadable, textOf } from "../../system/files.ts";
import { matchFiles } from "../../trees/benchmark-files.ts";
import { jobVariables, type Survey } from "./survey.ts";

const FOLDER = ".github/workflows";
const ACTION = "duel/action";

const step = z.object({ uses: z.string().optional(), with: z.record(z.string(), z.unknown()).optional() });
const workflow = z.object({ jobs: z.record(z.string(), z.object({ steps: z.array(step).default([]) })) });

/** The workflow that already runs Duel on this project, if there is one. */
export function existingWorkflow({ top, settings }: Survey): string | undefined {
  const runsHere = ({ uses, with: inputs }: z.output<typeof step>): boolean =>
    uses?.startsWith(`${ACTION}@`) === true &&
    join(top, `${inputs?.["working-directory"] ?? ""}/`) === `${settings.project}/`;
  return matchFiles(top, [`${FOLDER}/*.{yml,yaml}`])
    .map((file) => join(top, file))
    .find((path) => {
      const text = textOf(path) ?? "";
      const jobs = ifReadable(() => workflow.parse(parse(text, { logLevel: "error" })).jobs);
      // A workflow that cannot be parsed should be mended by the user, so no second one is written beside it.
      return jobs ? Object.values(jobs).some(({ steps }) => steps.some(runsHere)) : text.includes(`${ACTION}@`);
    });
}

/** What the workflow or job of the project in `directory` is called. */
export function nameFor(directory: string): string {
  return ["duel", ...(directory.match(/[\p{L}\p{N}_]+/gu) ?? [])].join("-");
}

/** Finds an unused path for the workflow. Each project of a repository gets its own. */
export function workflowPath({ top, directory }: Survey): string {
  const name = nameFor(directory);
  for (let number = 1; ; number++) {
    const path = join(top, FOLDER, `${name}${number > 1 ? `-${number}` : ""}.yml`);
    if (!entryAt(path)) return path;
  }
}

export function workflowText(
  project: Survey,
  { build, commands, runners }: Pick<Settings, "build" | "commands"> & Partial<Pick<Settings, "runners">>,
  { languages, steps }: { languages: string[]; steps: WorkflowStep[] },
): string {
  const { directory, mainBranch } = project;
  const inputs = {
    ...(directory && { "working-directory": directory }),
    ...(runners && { runners: runners.join(", ") }),
    ...(build && { build }),
    ...(commands.length > 0 && { commands: commands.map(({ name, command }) => `${name}=${command}\n`).join("") }),
  };
  const env = jobVariables(project, languages);
  const keys = { ...(Object.keys(inputs).length > 0 && { with: inputs }), ...(env && { env }) };
  const given = Object.keys(keys).length > 0 ? stringify(keys, { lineWidth: 0 }) : "";
  const setUp = steps.length > 0 ? stringify(steps, { lineWidth: 0 }) : "";
  return `name: ${stringify(directory ? `Duel (${directory})` : "Duel", { lineWidth: 0 })}
on:
  pull_request:
    # A label can accept a regression.
    types: [opened, synchronize, reopened, labeled, unlabeled]
  # A merge queue waits for a required check that does not run on this event.
  merge_group:
  # Every pull request can read what runs on this branch have cached.
  push:
    branches: [${JSON.stringify(mainBranch.replace(/[+!]/g, "\\$&"))}]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: \${{ github.workflow }}-\${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

jobs:
  duel:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # Duel fetches with its own token, so none is left where a build could read it.
          persist-credentials: false
${setUp.replace(/^(?=.)/gm, "      ")}      - uses: ${ACTION}@v1
${given.replace(/^(?=.)/gm, "        ")}`;
}
