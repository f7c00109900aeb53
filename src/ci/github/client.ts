import { randomUUID } from "node:crypto";
import { getOctokit } from "@actions/github";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import * as z from "zod";
import type { Comment, Forge, PullRequest } from "../forge.ts";
import { pullRequest } from "./job.ts";

const RETRIES = 2;
const SECONDS_TO_ANSWER = 15;
/** A rate limit that lasts longer is reported rather than waited for. GitHub asks for a minute where it names no time. */
const LONGEST_WAIT_SECONDS = 60;

const account = z.object({ login: z.string() });
const comment = z
  .object({ id: z.int(), body: z.string().default(""), html_url: z.string(), user: account.nullable() })
  .transform(({ id, body, html_url, user }): Comment => ({ id, body, url: html_url, author: user?.login }));

type Octokit = ReturnType<typeof getOctokit>;

/** GitHub's API for one repository. Requests that fail for a temporary reason are retried. */
export class GitHub implements Forge {
  private readonly api: Octokit;
  private readonly graphql: Octokit["graphql"];
  private readonly repo: { owner: string; repo: string };
  private login: Promise<string> | undefined;

  constructor(token: string, repository: string, url: string) {
    const [owner = "", repo = ""] = repository.split("/");
    this.repo = { owner, repo };
    this.api = connect(token, url);
    // The throttle counts GraphQL as a write, and would hold the comment back for a second if they shared a client.
    this.graphql = connect(token, url).graphql;
  }

  viewer(): Promise<string> {
    this.login = this.login?.catch(() => this.askViewer()) ?? this.askViewer();
    return this.login;
  }

  async comments(pull: number): Promise<Comment[]> {
    const query = { ...this.repo, issue_number: pull, per_page: 100 };
    return z.array(comment).parse(await this.api.paginate(this.api.rest.issues.listComments, query));
  }

  async createComment(pull: number, body: string): Promise<Comment> {
    const request = { ...this.repo, issue_number: pull, body, request: { retries: 0 } };
    return comment.parse((await this.api.rest.issues.createComment(request)).data);
  }

  async updateComment(_pull: number, id: number, body: string): Promise<void> {
    await this.api.rest.issues.updateComment({ ...this.repo, comment_id: id, body });
  }

  async deleteComment(_pull: number, id: number): Promise<void> {
    await this.api.rest.issues.deleteComment({ ...this.repo, comment_id: id });
  }

  async pull(number: number): Promise<PullRequest> {
    return pullRequest.parse((await this.api.rest.pulls.get({ ...this.repo, pull_number: number })).data);
  }

  /** @param head The branch, written as `owner:branch`. */
  async openPullsFrom(head: string): Promise<PullRequest[]> {
    const query = { ...this.repo, head, state: "open", per_page: 100 } as const;
    return z.array(pullRequest).parse(await this.api.paginate(this.api.rest.pulls.list, query));
  }

  async pullsWith(commit: string): Promise<PullRequest[]> {
    const query = { ...this.repo, commit_sha: commit, per_page: 100 };
    return z.array(pullRequest).parse((await this.api.rest.repos.listPullRequestsAssociatedWithCommit(query)).data);
  }

  async commitMessages(pull: number): Promise<string[]> {
    const query = { ...this.repo, pull_number: pull, per_page: 100 };
    return (await this.api.paginate(this.api.rest.pulls.listCommits, query)).map(({ commit }) => commit.message);
  }

  async canPush(username: string): Promise<boolean> {
    const { data } = await this.api.rest.repos.getCollaboratorPermissionLevel({ ...this.repo, username });
    return ["write", "admin", "owner"].includes(data.permission);
  }

  /** GraphQL can name the owner of any token. On a server without it, REST can name the owner of a personal token. */
  private async askViewer(): Promise<string> {
    const answer = await this.graphql("{ viewer { login } }").catch(unlessRefused);
    if (answer) return z.object({ viewer: account }).parse(answer).viewer.login;
    const user = await this.api.rest.users.getAuthenticated().catch(unlessRefused);
    return user?.data.login ?? "github-actions[bot]";
  }
}

function connect(token: string, baseUrl: string): Octokit {
  const worthWaiting = (seconds: number, _request: unknown, _octokit: unknown, tries: number): boolean =>
    seconds <= LONGEST_WAIT_SECONDS && tries < RETRIES;
  const options = {
    baseUrl,
    // A 429 is left to the throttle, which waits as long as GitHub asks.
    retry: { retries: RETRIES, doNotRetry: [400, 401, 403, 404, 405, 410, 422, 429, 451] },
    throttle: { id: randomUUID(), onRateLimit: worthWaiting, onSecondaryRateLimit: worthWaiting },
  };
  return getOctokit(token, options, deadline, wholeAnswers, retryAfter, retry, throttling);
}

/** A plugin that gives up on each attempt that gets no answer. */
function deadline(octokit: Pick<Octokit, "hook">): void {
  octokit.hook.before("request", (options) => {
    options.request = { ...options.request, signal: AbortSignal.timeout(SECONDS_TO_ANSWER * 1000) };
  });
}

/** A plugin that rejects an answer that was cut off. Octokit would return it as text, or take it for an empty list. */
function wholeAnswers(octokit: Pick<Octokit, "hook">): void {
  octokit.hook.after("request", ({ status, data }, request) => {
    if (status === 204 || typeof data !== "string") return;
    throw Object.assign(new Error("GitHub's answer was cut off"), { status: 500, request });
  });
}

/** A plugin that makes the throttle obey every `Retry-After`. The throttle recognizes a limit only by its wording. */
function retryAfter(octokit: Pick<Octokit, "hook">): void {
  octokit.hook.error("request", (error) => {
    const asked = "response" in error && error.response?.headers["retry-after"];
    if (asked && !/secondary rate/i.test(error.message)) error.message += " (a secondary rate limit)";
    throw error;
  });
}

function unlessRefused(error: { status?: number }): undefined {
  if (error.status !== undefined && error.status >= 429) throw error;
}
