import * as z from "zod";
import type { Environment } from "../../system/processes.ts";
import { loadAnswer } from "../workers/protocol.ts";
import type { BundledGem } from "./provision/resolution.ts";

// What Ruby adds to the protocol that all workers share.

export interface LoadRequest {
  op: "load";
  listLoaded: boolean;
  root: string;
  env: Environment;
  loadPath: string[];
  /** The version's bundle, or null without one. */
  gems: BundledGem[] | null;
  config: string | null;
  /** The settings of `.duel.toml` that a worker needs. */
  settings: { library?: string | null };
  files: string[];
  scripts: string[];
  plugins: unknown;
  /** Equal within a pair, as `padding` seldom is. */
  seed: number;
  padding: number;
  /** Seconds to wait for the other worker's turn. */
  timeout: number;
  describe: boolean;
  /** Whether to note the steps in which the project loads its dependencies. It needs `listLoaded`. */
  observe?: boolean;
}

/** Environment variables that were set, or with null, removed. */
const changes = z.record(z.string(), z.string().nullable());

/** A call with which the project loaded a dependency. */
const step = z.object({
  /** Kernel#require, or Bundler.require. */
  call: z.union([z.object({ require: z.string() }), z.object({ groups: z.array(z.string()) })]),
  /** What the call loaded, in order. */
  files: z.array(z.string()),
  seconds: z.number(),
  /** The project's files that ran before it, up to a line or to their end. */
  ran: z.array(z.object({ file: z.string(), line: z.number().nullable() })),
  /** What the project did to the environment since the last step, and what this one did. */
  given: changes,
  sets: changes,
});

export type Step = z.output<typeof step>;

/** What a parent is asked before it forks any pair. */
export interface Preload {
  steps: Step[];
  /** An empty folder to work in, and the sides' own. */
  folder: string;
  roots: string[];
  loadPath: string[];
  gems: BundledGem[] | null;
  /** The environment variables that are not the same in every worker. */
  variables: string[];
}

export const preloadAnswer = z.object({ taken: z.number() });

/** The answer to `state`, which sums up what loading left in a worker, apart from some environment variables. */
export const stateAnswer = z.object({ digest: z.string() });

export const rubyLoadAnswer = loadAnswer.extend({ steps: z.array(step).nullable() });

export type RubyLoaded = z.output<typeof rubyLoadAnswer>;
