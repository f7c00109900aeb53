import { dirname, relative, resolve } from "node:path";
import { isWithin, upFrom } from "../../system/files.ts";
import type { TrialRow } from "../rows.ts";
import type { ToolRun } from "./run.ts";

/** Marks one of several trials in a path. A bare number is no mark, as rails-7 and rails-8 must stay apart. */
const TRIAL_MARK = /(^|[/\s._-])(run|trial)[\s_-]?\d+(?=$|[/\s._-])/gi;

/** Tools do not say what they measured, so a run is named by its file's path, less what all of `files` share. */
export function rowOfRun({ target, subject, ...figures }: ToolRun, file: string, files: string[]): TrialRow {
  const holdsAll = (folder: string): boolean => files.every((other) => isWithin(folder, resolve(other)));
  const shared = upFrom(dirname(resolve(file))).find(holdsAll) ?? "/";
  const stem = relative(shared, resolve(file)).replace(/\.[a-z]+$/i, "");
  const label = stem
    .replace(TRIAL_MARK, "")
    .replace(/^[/\s._-]+/, "")
    .normalize();
  // Servers that are compared seldom have the same port.
  const benchmark = URL.canParse(target) ? target.replace(/^\w+:\/\/[^/?]*\/?/, "/") : target;
  if (subject) return { framework: subject, benchmark: label || benchmark, ...figures };
  return { framework: label || "server", benchmark, ...figures };
}
