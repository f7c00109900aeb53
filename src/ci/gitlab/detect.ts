import { realpathSync } from "node:fs";
import { join } from "node:path";
import { entryAt, ifReadable, isWithin, upFrom } from "../../system/files.ts";
import { isInsideAnotherRun } from "../../system/reaper.ts";
import { type GitLabJob, readJob } from "./job.ts";

/**
 * The GitLab job that a command about `folder` belongs to, if any. A job's variables reach all that it starts, but say
 * nothing of another repository, such as one that a test has made, or of a command that a benchmark runs.
 */
export function jobFor(folder: string, env: NodeJS.ProcessEnv): GitLabJob | undefined {
  if (!env.GITLAB_CI || isInsideAnotherRun(env)) return undefined;
  const job = readJob(env);
  const [workspace, project] = [job.workspace, folder].map((path) => path && ifReadable(() => realpathSync(path)));
  if (!workspace || !project || !isWithin(workspace, project) || !URL.canParse(job.server)) return undefined;
  const top = upFrom(project, workspace).find((dir) => entryAt(join(dir, ".git"))) ?? workspace;
  return top === workspace ? { ...job, workspace } : undefined;
}
