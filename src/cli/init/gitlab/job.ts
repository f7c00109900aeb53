import { join } from "node:path";
import { stringify } from "yaml";
import { REPORTS } from "../../../ci/gitlab/artifacts.ts";
import { TOKEN_VARIABLE } from "../../../ci/gitlab/token.ts";
import type { WorkflowStep } from "../../../runners/language.ts";
import { entryAt } from "../../../system/files.ts";
import { jobVariables, type Survey } from "../survey.ts";
import { nameFor } from "../workflow.ts";
import { containerFor } from "./container.ts";
import { including, MAIN_FILE, Pipeline } from "./pipeline.ts";

/**
 * The files that add a job to the project's pipeline, by their absolute paths. The job has a file of its own, so that
 * an existing `.gitlab-ci.yml` is never written to.
 * @param command The job's `duel` command.
 */
export function gitLabJob(
  project: Survey,
  command: string,
  { languages, steps }: { languages: string[]; steps: WorkflowStep[] },
): { files: Record<string, string>; advice: string[] } {
  const { top, directory } = project;
  const pipeline = new Pipeline(top);
  const name = nameFor(directory);
  const file = `.gitlab/ci/${name}.yml`;
  if (pipeline.hasJob(name) && !entryAt(join(top, file))) {
    return { files: {}, advice: [`The pipeline already has a job named ${name}, so none was written.`] };
  }
  const job = {
    ...containerFor(project, languages, steps),
    variables: jobVariables(project, languages),
    script: [command],
    ...pipeline.placement(),
    artifacts: { when: "always", paths: [`${REPORTS}/`], reports: { junit: `${REPORTS}/*.xml` } },
  };
  return {
    files: {
      [join(top, file)]: stringify({ [name]: job }, { lineWidth: 0 }),
      ...(!pipeline.exists && { [join(top, MAIN_FILE)]: including(file) }),
    },
    advice: [
      ...pipeline.adviceToInclude(file),
      `For a note on each merge request, set the CI/CD variable ${TOKEN_VARIABLE} to an access token with the scope api.`,
    ],
  };
}
