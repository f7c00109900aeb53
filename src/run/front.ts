import type { BuildServices } from "../build/context.ts";
import type { LanguageServices } from "../runners/all.ts";
import type { Comparison } from "../runners/comparison.ts";
import type { Settings } from "../settings/settings.ts";

/** What the program in front of a comparison, which is the command or the Action, provides for it. */
export interface Front extends BuildServices, LanguageServices {
  /**
   * Called before any other use of git. It may fetch history, and may throw NothingToCompare. It returns the baseline
   * as `--base` would name it, or undefined to leave the choice to the settings.
   */
  baseline?(settings: Settings): Promise<string | undefined>;
  /** The file that gives this run its settings, such as the workflow, relative to the project. */
  workflow?: string;
  /** When an HTML report will be made of the result. The run then gathers more for it. */
  html?: Comparison["html"];
  /** Whether a label on the pull request can accept a baseline that cannot be prepared. */
  hasLabels?: boolean;
  /** Whether later runs will have this commit as their baseline, so that its dependencies and build should be cached. */
  becomesBaseline?: boolean;
}
