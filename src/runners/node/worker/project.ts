import type { Project, VitestSettings } from "./protocol.ts";

/** What Duel said of the project. `settings` is there once a file that is written for vitest has started. */
export const project: Project & { settings?: VitestSettings } = { root: process.cwd(), cache: "", vitest: {} };
