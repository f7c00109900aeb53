import type { Conclusion } from "../ci/conclusion.ts";
import { trustIfForeign } from "../ci/git-access.ts";
import { writeArtifacts } from "../ci/gitlab/artifacts.ts";
import type { GitLabJob } from "../ci/gitlab/job.ts";
import { GitLabStep } from "../ci/gitlab/step.ts";
import { measure } from "../ci/measure.ts";
import { failsStep } from "../ci/policy.ts";
import { gather } from "../ci/results.ts";
import { reportInComment, retractComment } from "../ci/sticky.ts";
import { redact } from "../report/redact.ts";
import type { Result } from "../result/result.ts";
import { stoppedResult } from "../result/stopped.ts";
import type { Front } from "../run/front.ts";
import type { Options } from "../settings/options.ts";
import { resolveSettings } from "../settings/resolve.ts";
import type { Outputs } from "./outputs.ts";
import { withFront } from "./session.ts";
import { complain } from "./streams.ts";
import { announce } from "./verdict.ts";

/** A `duel` command that works for a GitLab job, on the Action's policy. Each method gives the exit status. */
export class JobCommand {
  private readonly step: GitLabStep;

  constructor(
    job: GitLabJob,
    private readonly options: Options,
    private readonly outputs: Outputs,
  ) {
    const warn = (message: string): void => void complain(`Warning: ${redact(message, process.env)}`);
    this.step = new GitLabStep(job, options, warn);
  }

  compare(): Promise<number> {
    return this.conclude((front) => {
      this.outputs.claim();
      const env = { ...front.env, ...trustIfForeign(this.options.project) };
      const html = this.outputs.wants("html") ? "always" : "of findings";
      return measure(this.step, this.options, { ...front, env, html });
    });
  }

  report(reading: Promise<Result[]>): Promise<number> {
    return this.conclude(() => gather(this.step, this.options, async () => ({ read: await reading, rows: [] })));
  }

  /** Every failure becomes a result. After a signal, the note only has its earlier verdict taken down. */
  private async conclude(work: (front: Front) => Promise<Conclusion>): Promise<number> {
    const { step, options } = this;
    const stopped = (error: unknown): Conclusion => ({
      result: { ...stoppedResult(error), shard: options.shard ? { ...options.shard, rounds: {} } : null },
      policy: resolveSettings({ ...(options.shard && { comment: "never" }), ...options }, {}),
    });
    const abort = (error: Error): Promise<number> => this.publish(stopped(error), () => retractComment(step));
    const conclusion = await withFront(work, abort).catch(stopped);
    return this.publish(conclusion, (shown, page) => reportInComment(step, shown, page));
  }

  /** The note comes last, so that an outage of the API cannot hold up the rest. */
  private async publish(
    { result: found, policy }: Conclusion,
    writeNote: (shown: Conclusion, page: string | undefined) => Promise<unknown>,
  ): Promise<number> {
    const result = redact(found, process.env);
    const page = writeArtifacts(this.step, result);
    try {
      const status = await announce(result, this.outputs);
      return failsStep(result, policy.failOn, this.step.job) ? status : 0;
    } finally {
      if (policy.comment !== "never") await writeNote({ result, policy }, page);
    }
  }
}
