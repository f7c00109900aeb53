import { jobFor } from "../ci/gitlab/detect.ts";
import { readResults } from "../result/files.ts";
import { mergeResults } from "../result/merge.ts";
import type { Result } from "../result/result.ts";
import { Given, type RawOptions } from "../settings/given.ts";
import { parseOptions } from "../settings/options.ts";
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
  const reading = readResults(files);
  const job = jobFor(".", process.env);
  if (job && (await areOf(job.sha, reading))) {
    const { JobCommand } = await import("./gitlab.ts");
    return new JobCommand(job, parseOptions({}, flagLabel), outputs).report(reading);
  }
  return await announce(mergeResults(await reading), outputs);
}

/** Results of other commits are not the job's to post. Files that are missing are, as that is the job's failure. */
async function areOf(commit: string, reading: Promise<Result[]>): Promise<boolean> {
  const results = await reading.catch(() => []);
  return results.every(({ candidate }) => (candidate.commit ?? commit) === commit);
}
