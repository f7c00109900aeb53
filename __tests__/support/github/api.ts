import { expect, onTestFinished } from "vitest";
import { serve } from "./loopback.ts";
import { example, operationOf } from "./openapi.ts";

export const TOKEN = "ghs_StandInForTheWorkflowToken";
export const BOT = "github-actions[bot]";

const refusal = (status, message) => ({ status, body: { message } });

/** A stand-in for GitHub's API on one repository. A request that GitHub's description does not allow fails the test. */
export class Api {
  /** The ids of the operations called, in order. */
  calls = [];
  comments = [];
  pulls = [];
  /** Whose token TOKEN is. */
  viewer = BOT;
  writers = [];
  #interruptions = [];
  #mistakes = [];
  #nextId = 1;

  static async start() {
    const api = new Api();
    api.url = await serve((request) => api.#answer(request));
    onTestFinished(() => expect(api.#mistakes).toEqual([]));
    return api;
  }

  addComment(login, body, pull = 1) {
    const id = this.#nextId++;
    const comment = { ...example("issue-comment"), id, body, pull, html_url: `${this.url}/comments/${id}` };
    comment.user.login = login;
    this.comments.push(comment);
    return comment;
  }

  /** `commits` maps each commit that belongs to the pull request to its message. */
  addPull({ head = {}, base = {}, author = "member", ...fields } = {}) {
    const pull = example("pull-request");
    Object.assign(pull.head, { ref: "change", label: "acme:change", ...head });
    Object.assign(pull.base, { ref: "main", ...base });
    pull.user.login = author;
    const plain = { body: null, labels: [], state: "open", merged_at: null, author_association: "MEMBER", commits: {} };
    this.pulls.push(Object.assign(pull, { number: this.pulls.length + 1, ...plain, ...fields }));
    return pull;
  }

  /** Answers the next `times` calls of an operation with `reply`. With `after`, the call takes effect first. */
  interrupt(id, reply, { times = 1, after = false } = {}) {
    this.#interruptions.push({ id, reply: { body: { message: "No" }, ...reply }, times, after });
  }

  #answer({ method, url, headers, body }) {
    try {
      const json = body.length > 0 ? JSON.parse(body) : {};
      const { id, parameters } = url.pathname === "/graphql" ? { id: "graphql" } : operationOf(method, url, json);
      this.calls.push(id);
      if (headers.authorization !== `token ${TOKEN}`) return refusal(401, "Bad credentials");
      const operate = () => this.#operations[id]({ ...parameters, ...json }, url);
      const interruption = this.#interruptions.find((next) => next.id === id && next.times-- > 0);
      if (interruption?.after) operate();
      return interruption?.reply ?? operate();
    } catch (error) {
      this.#mistakes.push(`${method} ${url.pathname}: ${error.message}`);
      return refusal(400, error.message);
    }
  }

  #pull = (number) => this.pulls.find((pull) => pull.number === number);

  #operations = {
    graphql: ({ query }) => {
      expect(query.replaceAll(" ", "")).toBe("{viewer{login}}");
      return { body: { data: { viewer: { login: this.viewer } } } };
    },
    "users/get-authenticated": () =>
      this.viewer.endsWith("[bot]")
        ? refusal(403, "Resource not accessible by integration")
        : { body: { login: this.viewer } },
    "issues/list-comments": ({ issue_number }, url) =>
      page(
        url,
        this.comments.filter(({ pull }) => pull === issue_number),
      ),
    "issues/create-comment": ({ issue_number, body }) =>
      tooLong(body) ?? { status: 201, body: this.addComment(this.viewer, body, issue_number) },
    "issues/update-comment": ({ comment_id, body }) =>
      tooLong(body) ?? {
        body: Object.assign(
          this.comments.find(({ id }) => id === comment_id),
          { body },
        ),
      },
    "issues/delete-comment": ({ comment_id }) => {
      this.comments = this.comments.filter(({ id }) => id !== comment_id);
      return { status: 204 };
    },
    "pulls/get": ({ pull_number }) => ({ body: this.#pull(pull_number) }),
    "pulls/list": ({ head, state }, url) =>
      page(
        url,
        this.pulls.filter((pull) => pull.head.label === head && pull.state === state),
      ),
    "pulls/list-commits": ({ pull_number }, url) =>
      page(
        url,
        Object.entries(this.#pull(pull_number).commits).map(([sha, message]) => ({ sha, commit: { message } })),
      ),
    "repos/list-pull-requests-associated-with-commit": ({ commit_sha }, url) =>
      page(
        url,
        this.pulls.filter(({ commits }) => commit_sha in commits),
      ),
    "repos/get-collaborator-permission-level": ({ username }) => ({
      body: { permission: this.writers.includes(username) ? "write" : "read" },
    }),
  };
}

function tooLong(body) {
  return body.length > 65_536 ? refusal(422, "Body is too long (maximum is 65536 characters)") : undefined;
}

function page(url, items) {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const number = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", number + 1);
  const headers = number * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return { headers, body: items.slice((number - 1) * size, number * size) };
}
