// What Node's worker is told beyond the protocol that all workers share. Both the worker and Duel import this file.

/** What a project's vitest configuration says that matters for running a file. */
export interface VitestSettings {
  /** The folder that other paths are relative to. */
  root: string;
  /** `find` is the source of a regular expression. */
  aliases: { find: string; flags: string; replacement: string }[];
  conditions: string[];
  /** Source code, by the global name that is to have its value. */
  define: Record<string, string>;
  env: Record<string, string>;
  environment: string;
  environmentOptions: object;
  globals: boolean;
  setupFiles: string[];
  /** Why the configuration could not be read. The other fields then have their defaults. */
  unread?: string;
}

export interface Project {
  root: string;
  /** The folder for compiled TypeScript, which both sides share. */
  cache: string;
  /** By benchmark file, if it is written for vitest. */
  vitest: Record<string, VitestSettings>;
}

/** How the engine's sample is to be taken. */
export interface SampleRequest {
  n: number;
  discarded?: number;
  collector?: "held" | "on";
}

/** How a worker's JIT is set up. Both workers of a pair get the same. */
export interface Tuning {
  /** The share of its usual number of calls after which a function is optimised. */
  patience: number;
  /** From 0 to 1: how far to move the code and the objects that come later. */
  padding: number;
}

/** Between the parts of a benchmark's name, as vitest has it. */
export const NAME_SEPARATOR = " > ";
