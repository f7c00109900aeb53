import { posix } from "node:path";
import type { Result } from "../result/result.ts";
import { oneLine } from "../text/plain.ts";
import { code } from "./markdown.ts";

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
export function repositoryPath({ settings }: Result, file: string | null): string | undefined {
  if (file === null) return undefined;
  const path = posix.join(settings.directory ?? "", file);
  const outside = posix.isAbsolute(file) || posix.isAbsolute(path) || path.split("/")[0] === "..";
  return outside || path.length > LONGEST_PATH || oneLine(path) !== path ? undefined : path;
}

/** The baseline's commit, or else its folder. */
export function baseOf({ baseline, settings: { base } }: Result): string | null {
  return baseline.commit ?? (typeof base === "string" ? base : null);
}

export function shortCommit(commit: string, digits = 7): string {
  return COMMIT.test(commit) ? commit.slice(0, digits) : commit;
}

export function commitLink(commit: string, { repository }: Links): string {
  const label = code(shortCommit(commit));
  return repository && COMMIT.test(commit) ? `[${label}](${repository}/commit/${commit})` : label;
}

/** A line of the candidate, or the whole of a file. */
export interface FileLocation {
  file: string | null;
  line: number | null;
}

export function placeText({ file, line }: FileLocation): string {
  return line === null ? (file ?? "") : `${file}:${line}`;
}

/** Formats the label as code, and links it to the location if there is an address to link to. */
export function placeLink(label: string, { file, line }: FileLocation, result: Result, { repository }: Links): string {
  const path = repositoryPath(result, file);
  const commit = result.candidate.commit ?? "";
  if (!repository || !path || !COMMIT.test(commit)) return code(label);
  const encoded = path.split("/").map(encodeURIComponent).join("/").replaceAll("(", "%28").replaceAll(")", "%29");
  return `[${code(label)}](${repository}/blob/${commit}/${encoded}${line === null ? "" : `#L${line}`})`;
}
