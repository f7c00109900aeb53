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
  /** The HTML report, once it is uploaded. */
  html?: string;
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

/** A line of the candidate, a range of lines, or the whole of a file. */
export interface FileLocation {
  file: string | null;
  line: number | null;
  lastLine?: number;
}

/** The first and the last line, or the only one, or none for a whole file. */
function endsOf({ line, lastLine }: FileLocation): number[] {
  return line === null ? [] : [...new Set([line, lastLine ?? line])];
}

export function placeText(place: FileLocation): string {
  return place.line === null ? (place.file ?? "") : `${place.file}:${endsOf(place).join("-")}`;
}

/** Formats the label as code, and links it to the location if there is an address to link to. */
export function placeLink(label: string, place: FileLocation, result: Result, { repository }: Links): string {
  const path = repositoryPath(result, place.file);
  const commit = result.candidate.commit ?? "";
  if (!repository || !path || !COMMIT.test(commit)) return code(label);
  const encoded = path.split("/").map(encodeURIComponent).join("/").replaceAll("(", "%28").replaceAll(")", "%29");
  const anchor = place.line === null ? "" : `#L${endsOf(place).join("-L")}`;
  return `[${code(label)}](${repository}/blob/${commit}/${encoded}${anchor})`;
}
