import { allFiles, findBenchmarkFiles, NO_FILES } from "../../run/benchmark-files.ts";
import { languagesOf } from "../../run/no-benchmarks.ts";
import type { WorkflowStep } from "../../runners/language.ts";
import type { Settings } from "../../settings/settings.ts";
import type { Survey } from "./survey.ts";

/**
 * The workflow's steps for the languages whose benchmarks will run, and advice on those whose benchmarks will not.
 * `languages` are those that the job needs installed. Call it once the first benchmarks are written.
 */
export function otherLanguages(
  { settings, directory, languages }: Survey,
  commands: Settings["commands"],
): { languages: string[]; steps: WorkflowStep[]; advice: string[] } {
  const { project } = settings;
  const { ruby: _, ...others } = languages;
  const found = findBenchmarkFiles(languages, { ...settings, commands: [...settings.commands, ...commands] });
  const declared = languagesOf(project, languages);
  const steps: WorkflowStep[] = [];
  const advice: string[] = [];
  for (const [name, language] of Object.entries(others)) {
    if (allFiles({ own: found[name] ?? NO_FILES }).length > 0) {
      steps.push(...(language.workflowSteps?.({ project, directory }) ?? []));
    } else if (declared.includes(language) && !found[name]?.isSought) {
      const [file] = language.findBenchmarks(settings);
      if (file) advice.push(`To run benchmarks such as ${file} too, add "${name}" to the list runners in .duel.toml.`);
    }
  }
  const running = Object.keys(languages).filter((name) => allFiles({ own: found[name] ?? NO_FILES }).length > 0);
  const named = Object.entries(languages).flatMap(([name, language]) => (declared.includes(language) ? name : []));
  // A command may be in any language that the project has.
  const hasOthers = settings.commands.length + commands.length + settings.tests.length > 0;
  return { languages: [...running, ...(hasOthers ? named : []), ...(settings.config ? ["ruby"] : [])], steps, advice };
}
