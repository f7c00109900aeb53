import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { NodePair } from "../../../src/runners/node/pair.ts";
import { NodeRuntime } from "../../../src/runners/node/provision/runtime.ts";
import { NodeSide } from "../../../src/runners/node/side.ts";
import { scratch, write } from "../../support/projects.ts";

/** Source for an ES module or a script, with which `log(word)` adds to the project's log. */
export const LOG = `const log = (word) => process.getBuiltinModule("node:fs").appendFileSync(process.env.LOG, word + "\\n");\n`;

/** A project with one side, whose workers are driven by hand. */
export function projectWith(files, node = process.execPath) {
  const root = scratch();
  write(root, { "package.json": "{}", ...files });
  const env = { PATH: process.env.PATH, LOG: join(scratch(), "log") };
  const side = new NodeSide({
    version: { side: "candidate", root, tree: root, env, runtimes: [new NodeRuntime(root, { path: node })] },
    suite: { files: {}, scripts: {} },
    settings: { project: root, timeout: 120 },
    prepareWorker: async () => ({ env: {}, stop: async () => {} }),
  });

  /** What was logged since this was last called. */
  function logged() {
    const words = existsSync(env.LOG) ? readFileSync(env.LOG, "utf8").trim().split("\n") : [];
    rmSync(env.LOG, { force: true });
    return words;
  }

  return {
    root,
    env,
    logged,
    /** The names in a file, less the file's own, with their lines and what went wrong. */
    async list(file) {
      const { definitions, failures } = await side.list(file);
      const names = definitions.map(({ name }) => name.replace(`${file} > `, ""));
      return { names, lines: definitions.map(({ line }) => line), error: failures[0]?.error };
    },
    /** Opens a benchmark, takes samples and closes it. Unless it is to be `warm`, their calls are its only ones. */
    async run(file, name, { n = 1, warm = false, samples = 1 } = {}) {
      const benchmark = { file, name: `${file} > ${name}` };
      const pair = new NodePair({ candidate: side }, { core: null, hurried: true, warm: 10 });
      logged();
      try {
        await pair.open(benchmark, warm);
        const { candidate } = await pair.sample(benchmark, {
          n,
          turns: Array(samples).fill("candidate"),
          collector: "held",
        });
        if (candidate.state !== "lost") await pair.close();
        return { ...candidate, sample: candidate.samples?.[0], log: logged() };
      } finally {
        await pair.stop();
      }
    },
  };
}
