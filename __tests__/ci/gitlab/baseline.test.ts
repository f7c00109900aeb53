import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { fetchBaseline } from "../../../src/ci/baseline.ts";
import { Checkout } from "../../../src/ci/checkout.ts";
import { jobFor } from "../../../src/ci/gitlab/detect.ts";
import { readJob } from "../../../src/ci/gitlab/job.ts";
import { GitLabStep } from "../../../src/ci/gitlab/step.ts";
import { RUN_MARK } from "../../../src/system/reaper.ts";
import { JOB_TOKEN } from "../../support/gitlab/api.ts";
import { Hosted, ZEROS } from "../../support/gitlab/hosted.ts";
import { commit, git, scratch, write } from "../../support/projects.ts";

test("each kind of pipeline gets its baseline, which is fetched into the shallow clone", async () => {
  vi.stubEnv("CI_JOB_TOKEN", JOB_TOKEN);
  const hosted = await Hosted.start((dir) => commit(dir, { a: "1" }));
  const baselineOf = async (env) => {
    const project = hosted.checkOut(env);
    // Recent runners keep the token out of the remote's address.
    git(project, "remote", "set-url", "origin", `${hosted.server}/acme/shop.git`);
    const step = new GitLabStep(readJob(env), { project }, expect.unreachable);
    const choose = await fetchBaseline(await Checkout.open(step, project), step.job, { project });
    return git(project, "rev-parse", "--verify", `${await choose({ releaseTags: ["v*"] })}^{commit}`);
  };
  const fork = hosted.commit("main", { a: "2" });
  const pushed = hosted.commit("change", { b: "1" });
  hosted.commit("change", { b: "2" });
  hosted.commit("main", { a: "3" });
  const main = hosted.commit("main", { a: "4" });
  hosted.git("tag", "v1", hosted.first);
  const carAhead = hosted.commit("other", { c: "1" });

  const detached = hosted.mergeRequest("change");
  hosted.git("switch", "--detach", "main");
  hosted.git("merge", "--no-ff", "--no-edit", "change");
  const merged = hosted.mergeRequest("change", { onto: main });
  hosted.git("switch", "--detach", "change");
  hosted.git("rebase", carAhead);
  const train = hosted.mergeRequest("change", { onto: carAhead, type: "merge_train" });

  const cases = {
    "merge request": [detached, fork],
    "merge request with no diff yet": [{ ...detached, CI_MERGE_REQUEST_DIFF_BASE_SHA: "" }, fork],
    "merged results": [merged, main],
    "their child pipeline": [{ ...merged, CI_PIPELINE_SOURCE: "parent_pipeline" }, main],
    "train that fast-forwards": [train, carAhead],
    "push of two commits to main": [hosted.push("main", fork), fork],
    "push to a protected branch": [hosted.push("change", pushed, { CI_COMMIT_REF_PROTECTED: "true" }), pushed],
    "new protected branch": [hosted.push("change", ZEROS, { CI_COMMIT_REF_PROTECTED: "true" }), fork],
    "push to a branch that may be merged on its result": [hosted.push("change", pushed), fork],
    schedule: [hosted.pipeline("schedule", "main"), hosted.first],
  };
  for (const [name, [env, baseline]] of Object.entries(cases)) expect(await baselineOf(env), name).toBe(baseline);
});

test("a job's variables count only for its own checkout, and not under another run", () => {
  const workspace = write(scratch(), { ".git/HEAD": "", "gems/a/b": "", "tmp/sample/.git/HEAD": "" });
  const env = { GITLAB_CI: "true", CI_PROJECT_DIR: workspace, CI_SERVER_URL: "http://127.0.0.1" };
  expect(jobFor(join(workspace, "gems/a"), env)).toMatchObject({ workspace });
  expect(jobFor(join(workspace, "tmp/sample"), env)).toBeUndefined();
  expect(jobFor(scratch(), env)).toBeUndefined();
  expect(jobFor(workspace, { ...env, [RUN_MARK]: "1" })).toBeUndefined();
  expect(jobFor(workspace, { ...env, GITLAB_CI: "" })).toBeUndefined();
});

test("a description that GitLab cut short loses its last line, whose cap may be gone", () => {
  const { trigger } = readJob({
    CI_MERGE_REQUEST_IID: "1",
    CI_MERGE_REQUEST_DESCRIPTION: "Duel-Accept: a\nDuel-Accept: b",
    CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED: "true",
  });
  expect(trigger.pull.description).toBe("Duel-Accept: a\n");
});
