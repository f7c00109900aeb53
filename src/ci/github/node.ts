import { createHash } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { CannotCompare, messageOf } from "../../failure.ts";
import type { NodeServices } from "../../runners/node/provision/interpreter.ts";
import { isWithin } from "../../system/files.ts";
import type { Environment } from "../../system/processes.ts";
import { programsOnPath } from "../../system/programs.ts";
import { say } from "./log.ts";

const releases = z.array(z.object({ version: z.string().regex(/^v[\w.-]+$/) }));

/** How the Action chooses and gets a Node. actions/setup-node puts one from the tool cache on the PATH. */
export function nodeChoices(env: Environment): NodeServices {
  const [onPath = ""] = programsOnPath("node", env);
  const mirror = (env.NODEJS_ORG_MIRROR || "https://nodejs.org/dist").replace(/\/$/, "");
  let last: Promise<unknown> = Promise.resolve();
  return {
    isNodeSetUp: Boolean(env.RUNNER_TOOL_CACHE) && isWithin(join(env.RUNNER_TOOL_CACHE ?? "", "node"), onPath),
    installNode(range) {
      // Both sides may ask at once, and the second then finds the release in the tool cache.
      const installing = last.then(() => install(range, mirror));
      last = installing.catch(() => {});
      return installing.catch((error: unknown) => {
        throw new CannotCompare(
          `Node ${range} is not installed, and Duel could not install it: ${messageOf(error)}. ` +
            "Install it in an earlier step, with actions/setup-node.",
        );
      });
    },
  };
}

/** Installs an official release where actions/setup-node does, so that each finds the other's. */
async function install(range: string, mirror: string): Promise<string> {
  const tools = await import("@actions/tool-cache");
  const programIn = (prefix: string): string => join(prefix, "bin/node");
  const download = async (path: string): Promise<{ file: string; bytes: Buffer }> => {
    const file = await tools.downloadTool(`${mirror}/${path}`).catch((error: unknown) => {
      throw new Error(`${path} could not be downloaded (${messageOf(error)})`);
    });
    return { file, bytes: await readFile(file) };
  };
  const present = tools.find("node", range);
  if (present) return programIn(present);

  const index = releases.parse(JSON.parse(String((await download("index.json")).bytes)));
  const release = tools.evaluateVersions(
    index.map(({ version }) => version),
    range,
  );
  if (!release) throw new Error("there is no such release");
  say(`Installing Node ${release}`);
  const name = `node-${release}-${process.platform}-${process.arch}`;
  const [archive, sums] = await Promise.all([
    download(`${release}/${name}.tar.gz`),
    download(`${release}/SHASUMS256.txt`),
  ]);
  const sum = createHash("sha256").update(archive.bytes).digest("hex");
  if (!sums.bytes.includes(`${sum}  ${name}.tar.gz`)) throw new Error("its archive does not match its checksum");
  const unpacked = await tools.extractTar(archive.file).finally(() => rm(archive.file));
  return programIn(await tools.cacheDir(join(unpacked, name), "node", release));
}
