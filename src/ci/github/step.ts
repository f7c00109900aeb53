import * as core from "@actions/core";
import { CannotCompare, messageOf, NothingToCompare } from "../../failure.ts";
import type { GitHub } from "./github.ts";
import { type Job, type PullRequest, readJob } from "./job.ts";

/** Jobs that call one reusable workflow look the same from inside it, but for what they ask to have measured. */
const SUBJECT_INPUTS = ["working-directory", "config", "gemfile", "ruby"];

/** This use of the Action, with what is known of it whatever its other inputs say. */
export class Step {
  readonly job: Job = readJob(process.env);
  readonly token = core.getInput("token");
  /** The values of this leg of a matrix, as JSON. */
  readonly matrix = core.getInput("matrix");
  private client: Promise<GitHub> | undefined;
  private subject: Promise<PullRequest | undefined> | undefined;

  constructor() {
    // Git's hooks and filters inherit this process's own environment.
    delete process.env.INPUT_TOKEN;
  }

  /** What tells this step from every other, and stays the same from one run to the next. */
  get identity(): unknown[] {
    const { workflow, name, step, payload } = this.job;
    const subject = SUBJECT_INPUTS.map((input) => core.getInput(input));
    return [workflow, name, step, this.matrix, subject, payload.workflow_run?.workflow_id];
  }

  /** Octokit is loaded on first use. */
  github(): Promise<GitHub> {
    const { api, repository } = this.job;
    if (!this.token) return Promise.reject(new Error("the `token` input is empty"));
    if (!api) return Promise.reject(new Error("GITHUB_API_URL is not set"));
    this.client ??= import("./github.ts").then(({ GitHub }) => new GitHub(this.token, repository, api));
    return this.client;
  }

  /** The answer, or a warning and undefined if the API fails. @param what Completes "could not be asked". */
  async ask<T>(what: string, question: (github: GitHub) => Promise<T>): Promise<T | undefined> {
    try {
      return await question(await this.github());
    } catch (error) {
      core.warning(`GitHub could not be asked ${what}: ${messageOf(error)}`);
      return undefined;
    }
  }

  /**
   * The pull request that the run is about, as the event described it.
   * @throws Under `workflow_run`, if there is not exactly one.
   */
  pull(): Promise<PullRequest | undefined> {
    this.subject ??= this.findPull();
    return this.subject;
  }

  /** The event lists no pull request for a fork's run, and a file that the fork wrote may name any. */
  private async findPull(): Promise<PullRequest | undefined> {
    const { pull_request, workflow_run: run } = this.job.payload;
    if (!run) return pull_request;
    const branch = `${run.head_repository?.owner?.login}:${run.head_branch}`;
    const open = await this.ask("which pull request was measured", (github) => github.openPullsFrom(branch));
    if (!open) return undefined;
    const [pull, other] = open.filter(({ head }) => head.sha === run.head_sha);
    if (!pull) throw new NothingToCompare(`No open pull request has ${run.head_sha} as its head any more.`);
    if (!other) return pull;
    throw new CannotCompare(
      `Pull requests ${pull.number} and ${other.number} both have ${run.head_sha} as their head, and the event does not say which was measured. Close one of them.`,
    );
  }
}
