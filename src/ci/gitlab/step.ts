import { relative } from "node:path";
import type { Options } from "../../settings/options.ts";
import { settingsPaths } from "../../settings/settings.ts";
import type { Forge } from "../forge.ts";
import { type Advice, type GitPurpose, Step } from "../step.ts";
import type { GitLabJob } from "./job.ts";
import { TOKEN_VARIABLE, takeToken } from "./token.ts";

const ADVICE: Advice = {
  noCheckout: "Set GIT_STRATEGY to fetch or clone, and use an image that has git.",
  cannotFetch: "Check that the job can reach the repository, or set GIT_DEPTH to 0.",
  cannotRead: `Check that the job has ${TOKEN_VARIABLE}, with the scope \`api\` and the role Reporter.`,
  cannotComment: `${TOKEN_VARIABLE} needs the scope \`api\` and the role Reporter.`,
  cannotRecord: `It needs ${TOKEN_VARIABLE}, with the scope \`write_repository\` and the role Developer.`,
  servesStrangers: "",
};

/** One `duel` command in a job. */
export class GitLabStep extends Step {
  readonly forgeName = "GitLab";
  readonly advice = ADVICE;
  /** GitLab restores and saves its cache around the job, and has no way for the job to ask for an entry. */
  readonly cache = undefined;
  readonly commentKey = process.env.DUEL_COMMENT_KEY?.trim() ?? "";
  readonly token = takeToken();
  override readonly canComment = this.token !== "";
  private client: Promise<Forge> | undefined;

  constructor(
    readonly job: GitLabJob,
    readonly options: Options,
    readonly warn: (message: string) => void,
  ) {
    super();
  }

  /** What tells this command from others of the same job. */
  get selection(): string[] {
    const { project, config, toml, gemfile, ruby, filter } = this.options;
    // The job's folder may differ from one runner to the next.
    const folder = relative(this.job.workspace, project);
    const usual: unknown[] = Object.values(settingsPaths({ project }));
    const named = [config, toml].map((file) => file && !usual.includes(file) && relative(project, file));
    return [folder, ...named, gemfile, ruby, filter].filter(Boolean).map(String);
  }

  get identity(): unknown[] {
    return [this.job.name, this.selection];
  }

  get title(): string {
    const { name } = this.job;
    return this.selection.length > 0 ? `${name} (${this.selection.join(", ")})` : this.leg && name;
  }

  /** The values of this job in a `parallel:matrix`. */
  private get leg(): string {
    return this.job.name.match(/: \[(.*)\]$/)?.[1] ?? "";
  }

  variant(isShard: boolean): string {
    const folder = relative(this.job.workspace, this.options.project);
    const others = this.selection.filter((part) => part !== folder);
    return [this.commentKey, ...others, isShard ? "" : this.leg].filter(Boolean).join(", ");
  }

  forge(): Promise<Forge> {
    this.client ??= this.connect();
    return this.client;
  }

  /** Fetching never uses the token for notes, so that one that has expired cannot stop a comparison. */
  gitAuthorization(purpose: GitPurpose): string | undefined {
    const { CI_JOB_TOKEN } = process.env;
    const login =
      purpose === "push" && this.token ? `duel:${this.token}` : CI_JOB_TOKEN && `gitlab-ci-token:${CI_JOB_TOKEN}`;
    return login && `basic ${Buffer.from(login).toString("base64")}`;
  }

  /** The job's own token can read merge requests on recent servers, which is enough to see a label. */
  private async connect(): Promise<Forge> {
    const { api, server, repository } = this.job;
    const { CI_JOB_TOKEN = "", CI_SERVER_TLS_CA_FILE } = process.env;
    if (!api) throw new Error("CI_API_V4_URL is not set");
    const [{ Api }, { GitLab }] = await Promise.all([import("./api.ts"), import("./client.ts")]);
    const headers = { [this.token ? "private-token" : "job-token"]: this.token || CI_JOB_TOKEN };
    return new GitLab(new Api(api, headers, CI_SERVER_TLS_CA_FILE), server, repository);
  }
}
