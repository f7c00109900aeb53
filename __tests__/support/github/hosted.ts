import { join } from "node:path";
import { commit, git, scratch, write } from "../projects.ts";
import { Api, TOKEN } from "./api.ts";
import { serveGit } from "./git-server.ts";
import { startStep } from "./runner.ts";

/** A private repository on a stand-in for GitHub, whose workflow checks out with `persist-credentials: false`. */
export class Hosted {
  /** The tokens that may fetch. */
  readers = [TOKEN];
  /** The tokens that may also push. */
  writers = [];
  #runs = 0;

  /** With `files` as the first commit of main. */
  static async start(files) {
    const hosted = new Hosted();
    const root = scratch();
    hosted.dir = write(join(root, "acme/shop"), {});
    git(hosted.dir, "init", "-b", "main");
    hosted.first = commit(hosted.dir, files, "First");
    [hosted.api, hosted.server] = await Promise.all([Api.start(), serveGit(root, hosted.readers, hosted.writers)]);
    return hosted;
  }

  git(...args) {
    return git(this.dir, ...args);
  }

  /** Commits to a branch, which starts at main if it is new. */
  commit(branch, files, message) {
    this.git("switch", ...(this.git("branch", "--list", branch) ? [branch] : ["-c", branch, "main"]));
    return commit(this.dir, files, message);
  }

  /** The event for a branch's pull request, opened if need be, after GitHub has made its test merge. */
  pullRequest(branch, { base = "main", ...fields } = {}) {
    const pull =
      this.api.pulls.find(({ head }) => head.ref === branch) ??
      this.api.addPull({
        base: { ref: base, sha: this.git("rev-parse", base) },
        head: { ref: branch, label: `acme:${branch}` },
      });
    const own = this.git("rev-list", `${base}..${branch}`).split("\n");
    const commits = Object.fromEntries(own.map((sha) => [sha, this.git("log", "-1", "--format=%B", sha)]));
    Object.assign(pull, { commits, ...fields }).head.sha = own[0];
    const ref = `refs/pull/${pull.number}/merge`;
    this.git("switch", "--detach", base);
    this.git("merge", "--no-ff", "--no-edit", branch);
    this.git("update-ref", ref, "HEAD");
    return this.event("pull_request", ref, { pull_request: structuredClone(pull) });
  }

  push(branch, before, payload = {}) {
    return this.event("push", `refs/heads/${branch}`, { before, ...payload });
  }

  /** Each event starts a new run. Running one twice is a re-run. */
  event(name, ref = "refs/heads/main", payload = {}) {
    const env = {
      GITHUB_EVENT_NAME: name,
      GITHUB_REF: ref,
      GITHUB_SHA: this.git("rev-parse", ref),
      GITHUB_RUN_ID: String(++this.#runs),
      GITHUB_REPOSITORY: "acme/shop",
      GITHUB_SERVER_URL: this.server,
      GITHUB_API_URL: this.api.url,
      GITHUB_WORKFLOW_REF: `acme/shop/.github/workflows/duel.yml@${ref}`,
      GITHUB_JOB: "duel",
      GITHUB_ACTION: "__duel_action",
      DUEL_RUBY_MIRROR: this.server,
    };
    return { env, payload: { repository: { default_branch: "main" }, ...payload } };
  }

  /** A workspace as actions/checkout leaves it: one commit, and no branch of the remote. */
  checkOut(sha) {
    const workspace = write(join(scratch(), "shop"), {});
    git(workspace, "init");
    git(workspace, "fetch", "--no-tags", "--depth=1", `file://${this.dir}`, sha);
    git(workspace, "-c", "filter.lfs.process=git-lfs filter-process --skip", "checkout", "--detach", sha);
    git(workspace, "remote", "add", "origin", `${this.server}/acme/shop`);
    return workspace;
  }

  start(event, inputs = {}, { env, workspace = this.checkOut(event.env.GITHUB_SHA) } = {}) {
    return { workspace, ...startStep({ workspace, payload: event.payload, inputs, env: { ...event.env, ...env } }) };
  }

  async run(event, inputs, options) {
    const { workspace, ended } = this.start(event, inputs, options);
    return { workspace, ...(await ended) };
  }
}
