import { isAbsolute, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";
import { originalLine } from "./loader/compile.ts";
import { project } from "./project.ts";

const MOST_FRAMES = 8;

/** The file uses something that Duel cannot run. Its message names the feature. */
export class Unsupported extends Error {
  constructor(feature: string, advice = "") {
    super(`Duel cannot run ${feature}. ${advice}`.trim());
  }
}

interface Frame {
  path: string;
  line: number;
}

/** The message, and the lines of the project's source that led to it. Its paths are the same on both sides. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return `It threw ${inspect(error)}`;
  const message = error instanceof Unsupported ? error.message : `${error.name}: ${error.message}`;
  const frames = framesOf(error.stack).slice(0, MOST_FRAMES);
  const lines = frames.map(({ path, line }) => `  at ${relative(project.root, path)}:${line}`);
  return [message.replaceAll(`${project.root}/`, ""), ...lines].join("\n");
}

/** The innermost line of a stack that is in this file. */
export function lineIn(path: string, stack: string | undefined): number | null {
  return framesOf(stack).find((frame) => frame.path === path)?.line ?? null;
}

/** Without Node's frames and the worker's own. */
function framesOf(stack = ""): Frame[] {
  return [...stack.matchAll(/^ +at (?:async )?(?:.*? \()?(.+?):(\d+):(\d+)\)?$/gm)].flatMap(
    ([, place = "", line, column]) => {
      const path = place.startsWith("file:") ? fileURLToPath(place) : place;
      if (!isAbsolute(path) || path === __filename) return [];
      return { path, line: originalLine(path, Number(line), Number(column)) };
    },
  );
}
