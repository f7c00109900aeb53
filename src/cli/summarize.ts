import { redact } from "../report/redact.ts";
import { renderTrials } from "../report/trials.ts";
import { Given, type RawOptions } from "../settings/given.ts";
import { share } from "../settings/values.ts";
import { readTrials, summarizeFiles } from "../trials/files.ts";
import { flagLabel } from "./flags.ts";
import { Outputs } from "./outputs.ts";

/** `duel summarize`. */
export async function summarize(flags: RawOptions, files: string[]): Promise<number> {
  const outputs = new Outputs(new Given(flags, flagLabel, {}), files);
  await outputs.spare("a trial file", async (path) => (await readTrials([path])).length > 0);
  const threshold = new Given(flags, flagLabel, process.env).one("cov-threshold", share);
  const groups = redact(await summarizeFiles(files, threshold), process.env);
  const markdown = renderTrials(groups);
  await outputs.deliver({ data: groups, markdown: () => markdown, text: () => markdown });
  return 0;
}
