import { posix } from "node:path";
import type { Result } from "../result/result.ts";
import { code } from "./markdown.ts";
import { oneLine } from "./plain.ts";

/** Addresses that come from the runner, never from a result file. */
export interface Links {
  /** The workflow run. */
  run?: string;
  /** Such as `https://github.com/owner/name`. */
  repository?: string;
}

const COMMIT = /^[\da-f]{7,64}$/;

const LONGEST_PATH = 1000;

/** A file of the project as a path from the top of its repository. Undefined if it would lead out of it. */
export function repositoryPath({ settings }: Result, file: string): string | undefined {
  const path = posix.join(settings.directory ?? "", file);
  const outside = posix.isAbsolute(file) || posix.isAbsolute(path) || path.split("/")[0] === "..";
  return outside || path.length > LONGEST_PATH || oneLine(path) !== path ? undefined : path;
}

export function shortCommit(commit: string, digits = 7): string {
  return COMMIT.test(commit) ? commit.slice(0, digits) : commit;
}

export function commitLink(commit: string, { repository }: Links): string {
  const label = code(shortCommit(commit));
  return repository && COMMIT.test(commit) ? `[${label}](${repository}/commit/${commit})` : label;
}

/** `file:line`, linked to that line of the candidate where there is somewhere to link to. */
export function lineLink(file: string, line: number | null, result: Result, { repository }: Links): string {
  const label = code(line === null ? file : `${file}:${line}`);
  const path = repositoryPath(result, file);
  const commit = result.candidate.commit ?? "";
  if (!repository || !path || !COMMIT.test(commit)) return label;
  const encoded = path.split("/").map(encodeURIComponent).join("/").replaceAll("(", "%28").replaceAll(")", "%29");
  return `[${label}](${repository}/blob/${commit}/${encoded}${line === null ? "" : `#L${line}`})`;
}
