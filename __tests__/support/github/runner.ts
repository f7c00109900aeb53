import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parse } from "yaml";
import { repository, scratch } from "../projects.ts";
import { toolsBin } from "../tools.js";
import { TOKEN } from "./api.ts";

export const manifest = parse(readFileSync(join(repository, "action.yml"), "utf8"));

const EXPRESSIONS = { "${{ github.token }}": TOKEN, "${{ toJSON(matrix) }}": "null" };

/**
 * Starts the Action as a runner does: on Node 24, in the workspace, with action.yml's defaults and nothing of this
 * process's environment but PATH. `ended` gives what the runner would make of it.
 */
export function startStep({ workspace, payload, inputs = {}, env = {}, script = manifest.runs.main }) {
  const home = scratch();
  const files = Object.fromEntries(
    ["OUTPUT", "STATE", "ENV", "PATH", "STEP_SUMMARY", "EVENT_PATH"].map((name) => [
      `GITHUB_${name}`,
      join(home, name),
    ]),
  );
  for (const [name, file] of Object.entries(files))
    writeFileSync(file, /EVENT/.test(name) ? JSON.stringify(payload) : "");
  const machine = { PATH: pathWithRubySetUp(home), HOME: home, LANG: "C", CI: "true", RUNNER_TEMP: home };
  const child = spawn(join(toolsBin(), "node"), [join(repository, script)], {
    cwd: workspace,
    env: { ...machine, GITHUB_WORKSPACE: workspace, ...files, ...inputVariables(inputs), ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => {
      const outputs = valuesIn(files.GITHUB_OUTPUT);
      const state = Object.entries(valuesIn(files.GITHUB_STATE)).map(([name, value]) => [`STATE_${name}`, value]);
      const after = { ...env, ...Object.fromEntries(state) };
      return {
        status,
        home,
        ...readLog(stdout + stderr),
        outputs,
        summary: readFileSync(files.GITHUB_STEP_SUMMARY, "utf8"),
        result: outputs["result-file"] && JSON.parse(readFileSync(outputs["result-file"], "utf8")),
        post: () => startStep({ workspace, payload, inputs, env: after, script: manifest.runs.post }).ended,
      };
    },
  );
  return { child, ended };
}

/** As after a step that set Ruby up, so that no machine has the Action install another. */
function pathWithRubySetUp(home) {
  mkdirSync(join(home, "bin"));
  symlinkSync("/usr/bin/ruby", join(home, "bin/ruby"));
  return `${join(home, "bin")}:${process.env.PATH}`;
}

function inputVariables(inputs) {
  const unknown = Object.keys(inputs).filter((name) => !(name in manifest.inputs));
  if (unknown.length > 0) throw new Error(`action.yml has no input ${unknown}`);
  return Object.fromEntries(
    Object.entries(manifest.inputs).map(([name, { default: value = "" }]) => [
      `INPUT_${name.toUpperCase()}`,
      String(inputs[name] ?? EXPRESSIONS[value] ?? value),
    ]),
  );
}

function valuesIn(file) {
  const entries = readFileSync(file, "utf8").matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm);
  return Object.fromEntries([...entries].map(([, name, , value]) => [name, value]));
}

/** Splits output into the workflow commands that a runner would obey and the lines that it would show. */
function readLog(output) {
  const commands = [];
  const shown = [];
  let resume: string | undefined;
  for (const line of output.split(/\r\n|\r|\n/)) {
    const command = line.match(/^\s*::([\w-]+) ?(.*?)::(.*)$/) ?? line.match(/##\[([\w-]+) ?(.*?)\](.*)$/);
    const [, name, properties, message] = command ?? [];
    if (resume !== undefined && name === resume) resume = undefined;
    else if (resume !== undefined || !command) shown.push(line);
    else if (name === "stop-commands") resume = message;
    else if (name !== "debug") commands.push({ name, properties, message });
  }
  const messages = (level) => commands.filter(({ name }) => name === level).map(({ message }) => message);
  return { output, log: shown.join("\n"), commands, errors: messages("error"), warnings: messages("warning") };
}
