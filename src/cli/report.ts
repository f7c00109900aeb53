import { readResults } from "../result/files.ts";
import { mergeResults } from "../result/merge.ts";
import { Given, type RawOptions } from "../settings/given.ts";
import { flagLabel } from "./flags.ts";
import { FORMATS, Outputs } from "./outputs.ts";
import { announce } from "./verdict.ts";

/** `duel report`, which exits as the merged run would have. */
export async function report(flags: RawOptions, files: string[]): Promise<number> {
  const outputs = new Outputs(new Given(flags, flagLabel, {}), files, FORMATS);
  // An earlier merged result cannot be told from a whole run's, and --json must be able to replace it.
  await outputs.spare("a result to report", async (path, format) =>
    (await readResults([path])).some(({ shard }) => shard !== null || format !== "json"),
  );
  return await announce(mergeResults(await readResults(files)), outputs);
}
