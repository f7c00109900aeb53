import { readResults } from "../result/files.ts";
import { mergeResults } from "../result/merge.ts";
import { Given, type RawOptions } from "../settings/given.ts";
import { flagLabel } from "./flags.ts";
import { Outputs } from "./outputs.ts";
import { announce } from "./verdict.ts";

/** `duel report`, which exits as the merged run would have. */
export async function report(flags: RawOptions, files: string[]): Promise<number> {
  const outputs = new Outputs(new Given(flags, flagLabel, {}), files);
  return await announce(mergeResults(await readResults(files)), outputs);
}
