import { globSync } from "tinyglobby";
import { STATE } from "./state.ts";

const NEVER = [`**/${STATE}/**`, "**/node_modules/**", "**/vendor/bundle/**", "**/.git/**"];

/** The files in `project` that match, relative to it and in order. */
export function matchFiles(project: string, patterns: string[]): string[] {
  return patterns.length > 0
    ? globSync(patterns, { cwd: project, ignore: NEVER, expandDirectories: false }).sort()
    : [];
}
