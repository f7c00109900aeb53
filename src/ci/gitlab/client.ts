import * as z from "zod";
import type { Comment, Forge, PullRequest } from "../forge.ts";
import type { Api } from "./api.ts";

/** The lowest role that can push. */
const DEVELOPER = 30;

const account = z.object({ username: z.string() });
const member = account.extend({ access_level: z.int() });
const commit = z.object({ message: z.string() });
const note = z.object({ id: z.int(), body: z.string().nullish(), author: account.nullish() });

const mergeRequest = z
  .object({
    iid: z.int(),
    description: z.string().nullable(),
    labels: z.array(z.string()),
    author: account.nullable(),
    state: z.string(),
    sha: z.string().nullable(),
    target_branch: z.string(),
    source_project_id: z.int().nullable(),
    target_project_id: z.int(),
  })
  .transform(
    (it): PullRequest => ({
      number: it.iid,
      description: it.description ?? "",
      labels: it.labels,
      author: it.author?.username,
      // Only those who can push may propose one of the project's own branches.
      fromMember: it.source_project_id === it.target_project_id,
      merged: it.state === "merged",
      head: it.sha ?? "",
      targetBranch: it.target_branch,
      sourceRepository: undefined,
    }),
  );

/** One project on GitLab, which calls a pull request a merge request, and a comment a note. */
export class GitLab implements Forge {
  private readonly project: string;
  private login: string | undefined;

  /** @param path The project's path on the server, such as `group/subgroup/name`. */
  constructor(
    private readonly api: Api,
    private readonly server: string,
    private readonly path: string,
  ) {
    this.project = `/projects/${encodeURIComponent(path)}`;
  }

  async viewer(): Promise<string> {
    this.login ??= account.parse(await this.api.call("GET", "/user")).username;
    return this.login;
  }

  async comments(pull: number): Promise<Comment[]> {
    const query = { order_by: "created_at", sort: "asc", activity_filter: "only_comments" };
    return (await this.api.list(this.of(pull, "/notes"), query)).map((it) => this.comment(pull, it));
  }

  async createComment(pull: number, body: string): Promise<Comment> {
    return this.comment(pull, await this.api.call("POST", this.of(pull, "/notes"), { body: inert(body) }));
  }

  async updateComment(pull: number, id: number, body: string): Promise<void> {
    await this.api.call("PUT", this.of(pull, `/notes/${id}`), { body: inert(body) });
  }

  async deleteComment(pull: number, id: number): Promise<void> {
    await this.api.call("DELETE", this.of(pull, `/notes/${id}`));
  }

  async pull(number: number): Promise<PullRequest> {
    return mergeRequest.parse(await this.api.call("GET", this.of(number)));
  }

  async pullsWith(sha: string): Promise<PullRequest[]> {
    return z.array(mergeRequest).parse(await this.api.list(`${this.project}/repository/commits/${sha}/merge_requests`));
  }

  async commitMessages(pull: number): Promise<string[]> {
    return (await this.api.list(this.of(pull, "/commits"))).map((it) => commit.parse(it).message);
  }

  /** The search also finds members of the project's groups, and any whose name merely resembles the account's. */
  async canPush(username: string): Promise<boolean> {
    const found = z.array(member).parse(await this.api.list(`${this.project}/members/all`, { query: username }));
    return found.some((it) => it.username === username && it.access_level >= DEVELOPER);
  }

  private of(pull: number, part = ""): string {
    return `${this.project}/merge_requests/${pull}${part}`;
  }

  private comment(pull: number, answer: unknown): Comment {
    const { id, body, author } = note.parse(answer);
    const url = `${this.server}/${this.path}/-/merge_requests/${pull}#note_${id}`;
    return { id, body: body ?? "", url, author: author?.username };
  }
}

/**
 * GitLab runs a line such as `/merge` as a quick action, unless a space comes first. Code blocks get the space too,
 * because older servers mistake where a block ends.
 */
function inert(body: string): string {
  return body.replace(/^\//gm, " /");
}
