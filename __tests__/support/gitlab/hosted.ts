import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { serveGit } from "../github/git-server.ts";
import { cli, commit, execute, git, scratch, write } from "../projects.ts";
import { Api, JOB_TOKEN, NOTE_TOKEN } from "./api.ts";

export const ZEROS = "0".repeat(40);

/** A private project on a stand-in for GitLab. Its methods give the variables of each kind of pipeline. */
export class Hosted {
  #pipelines = 0;

  /** @param fill Gets the empty repository, whose default branch is main. */
  static async start(fill) {
    const hosted = new Hosted();
    const root = scratch();
    hosted.dir = write(join(root, "acme/shop.git"), {});
    hosted.git("init", "-b", "main");
    hosted.first = fill(hosted.dir);
    [hosted.api, hosted.server] = await Promise.all([
      Api.start(),
      serveGit(root, [JOB_TOKEN, NOTE_TOKEN], [NOTE_TOKEN]),
    ]);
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

  pipeline(source, ref, more = {}) {
    const sha = this.git("rev-parse", ref);
    const id = ++this.#pipelines;
    this.git("update-ref", `refs/pipelines/${id}`, sha);
    return {
      GITLAB_CI: "true",
      CI_PIPELINE_ID: String(id),
      CI_PIPELINE_SOURCE: source,
      CI_COMMIT_SHA: sha,
      CI_COMMIT_BEFORE_SHA: ZEROS,
      CI_COMMIT_MESSAGE: this.git("log", "-1", "--format=%B", sha),
      CI_DEFAULT_BRANCH: "main",
      CI_SERVER_URL: this.server,
      CI_API_V4_URL: this.api.url,
      CI_PROJECT_PATH: "acme/shop",
      CI_PROJECT_URL: `${this.server}/acme/shop`,
      CI_JOB_NAME: "duel",
      CI_JOB_URL: `${this.server}/acme/shop/-/jobs/${id}`,
      CI_JOB_TOKEN: JOB_TOKEN,
      CI_REPOSITORY_URL: `${this.server.replace("//", `//gitlab-ci-token:${JOB_TOKEN}@`)}/acme/shop.git`,
      ...more,
    };
  }

  push(branch, before, more = {}) {
    return this.pipeline("push", branch, { CI_COMMIT_BRANCH: branch, CI_COMMIT_BEFORE_SHA: before, ...more });
  }

  /** Opens or updates merge request 1. With `onto`, the pipeline is for HEAD, where it was put on top of that commit. */
  mergeRequest(branch, { onto, type = onto ? "merged_result" : "detached", ...fields } = {}) {
    const { sha, labels, description } = this.api.addMergeRequest(1, { sha: this.git("rev-parse", branch), ...fields });
    return this.pipeline("merge_request_event", onto ? "HEAD" : branch, {
      CI_MERGE_REQUEST_IID: "1",
      CI_MERGE_REQUEST_EVENT_TYPE: type,
      CI_MERGE_REQUEST_PROJECT_PATH: "acme/shop",
      CI_MERGE_REQUEST_SOURCE_PROJECT_PATH: "acme/shop",
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
      CI_MERGE_REQUEST_DIFF_BASE_SHA: this.git("merge-base", "main", branch),
      CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: onto ? sha : "",
      CI_MERGE_REQUEST_TARGET_BRANCH_SHA: onto ?? "",
      CI_MERGE_REQUEST_DESCRIPTION: description ?? "",
      ...(labels.length > 0 && { CI_MERGE_REQUEST_LABELS: labels.join(",") }),
    });
  }

  /** A checkout as the runner leaves it: shallow, detached, without branches, and with the job's token in its remote. */
  checkOut(env) {
    const workspace = write(join(scratch(), "shop"), {});
    const ref = `refs/pipelines/${env.CI_PIPELINE_ID}`;
    git(workspace, "init");
    git(workspace, "fetch", "--no-tags", "--depth=1", `file://${this.dir}`, `+${ref}:${ref}`);
    git(workspace, "checkout", "--detach", env.CI_COMMIT_SHA);
    git(workspace, "remote", "add", "origin", env.CI_REPOSITORY_URL);
    return workspace;
  }

  /** Runs `duel` in a job. `report` reads one of the job's artifacts. */
  async run(env, args = [], workspace = this.checkOut(env)) {
    const whole = { no_proxy: "*", ...env, CI_PROJECT_DIR: workspace };
    const ended = await execute(process.execPath, [cli, ...args], workspace, whole);
    const reports = join(workspace, "tmp/duel/reports");
    const report = (name) => (existsSync(join(reports, name)) ? readFileSync(join(reports, name), "utf8") : undefined);
    return { ...ended, workspace, reports, report, result: JSON.parse(report("duel.json") ?? "null") };
  }
}
