import * as core from "@actions/core";
import type { Forge } from "../forge.ts";
import { type Advice, Step } from "../step.ts";
import { openCache } from "./cache.ts";
import { readJob } from "./job.ts";

/** Jobs that call one reusable workflow look the same from inside it, except in these inputs. */
const SUBJECT_INPUTS = ["working-directory", "config", "gemfile", "ruby"];

const ADVICE: Advice = {
  noCheckout: "Run actions/checkout first. In a container, install git before it.",
  cannotFetch:
    "Check that the workflow has the permission `contents: read`, or give actions/checkout `fetch-depth: 0`.",
  cannotRead: "Check that the workflow has the permission `pull-requests: read`.",
  cannotComment:
    "It needs the permission `pull-requests: write`, which a fork's pull request never gets. The verdict is in the job summary.",
  cannotRecord: "It needs the permission `contents: write`.",
  servesStrangers: "Measure on pull_request, and pass its result file to this workflow as `results`.",
};

/** One use of the Action. It reads only inputs that cannot be invalid, so it can report a mistake in the others. */
export class ActionStep extends Step {
  readonly forgeName = "GitHub";
  readonly advice = ADVICE;
  readonly job = readJob(process.env);
  readonly cache = openCache(this.job);
  readonly token = core.getInput("token");
  readonly commentKey = core.getInput("comment-key");
  /** The values of this leg of a matrix, as JSON. */
  private readonly matrix = core.getInput("matrix");
  private client: Promise<Forge> | undefined;

  constructor() {
    super();
    // Git's hooks and filters inherit this process's environment, and must not find the token in it.
    delete process.env.INPUT_TOKEN;
  }

  get identity(): unknown[] {
    const { workflow, name, step, measuringWorkflow } = this.job;
    const subject = SUBJECT_INPUTS.map((input) => core.getInput(input));
    return [workflow, name, step, this.matrix, subject, measuringWorkflow];
  }

  get title(): string {
    const details = [core.getInput("working-directory"), this.leg].filter(Boolean).join(", ");
    return details && `${this.job.name} (${details})`;
  }

  private get leg(): string {
    return this.matrix
      .replace(/^null$|[{}"]/g, "")
      .replace(/\s+/g, " ")
      .trim();
  }

  /** The names of the workflow and the job are left out, so that renaming them keeps the history. */
  variant(isShard: boolean): string {
    return [this.commentKey, core.getInput("config"), isShard ? "" : this.leg].filter(Boolean).join(", ");
  }

  forge(): Promise<Forge> {
    const { api, repository } = this.job;
    if (!this.token) return Promise.reject(new Error("the `token` input is empty"));
    if (!api) return Promise.reject(new Error("GITHUB_API_URL is not set"));
    this.client ??= import("./client.ts").then(({ GitHub }) => new GitHub(this.token, repository, api));
    return this.client;
  }

  gitAuthorization(): string | undefined {
    if (!this.token) return undefined;
    const credential = Buffer.from(`x-access-token:${this.token}`).toString("base64");
    core.setSecret(credential);
    return `basic ${credential}`;
  }

  warn(message: string): void {
    core.warning(message);
  }
}
