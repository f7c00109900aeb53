import { jobFor } from "../ci/gitlab/detect.ts";
import { CannotCompare } from "../failure.ts";
import type { Result } from "../result/result.ts";
import { stoppedResult } from "../result/stopped.ts";
import { Given, type RawOptions } from "../settings/given.ts";
import { parseOptions } from "../settings/options.ts";
import { ifReadable } from "../system/files.ts";
import { flagLabel } from "./flags.ts";
import { FORMATS, Outputs } from "./outputs.ts";
import { withFront } from "./session.ts";
import { announce } from "./verdict.ts";

/** The `duel` command without a subcommand, which runs a comparison. */
export async function compareCommand(flags: RawOptions): Promise<number> {
  const outputs = outputsOf(flags);
  // A mistake in the options is reported below, once the files that it must be written to are claimed.
  const early = process.env.GITLAB_CI ? ifReadable(() => parseOptions(flags, flagLabel)) : undefined;
  const job = early && jobFor(early.project, process.env);
  if (job) return new (await import("./gitlab.ts")).JobCommand(job, early, outputs).compare();
  const result = await withFront(
    async (front): Promise<Result> => {
      outputs.claim();
      const options = parseOptions(flags, flagLabel);
      const { compare } = await import("../run/compare.ts");
      return (await compare(options, { ...front, html: outputs.wants("html") ? "always" : undefined })).result;
    },
    (error) => announce(stoppedResult(error), outputs),
  ).catch(stoppedResult);
  return await announce(result, outputs);
}

/** A command line that cannot be read is a failed run like any other, so its files are written. */
export function refuseUsage(flags: RawOptions, mistake: string): Promise<number> {
  return announce(stoppedResult(new CannotCompare(mistake)), outputsOf(flags));
}

function outputsOf(flags: RawOptions): Outputs {
  return new Outputs(new Given(flags, flagLabel, process.env), [], FORMATS);
}
