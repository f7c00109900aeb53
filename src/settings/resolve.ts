import { availableParallelism } from "node:os";
import type { Options } from "./options.ts";
import type { Settings } from "./settings.ts";

const DEFAULTS: Omit<Settings, "project"> = {
  force: false,
  strict: false,
  confidence: 0.99,
  timeout: 60,
  timeLimit: 7200,
  warm: 10,
  // With comparing the profiles, that is under a second.
  causes: 0.7,
  jobs: Math.min(availableParallelism(), 4),
  processes: 1,
  benchmarks: ["duel/**/*_duel.rb"],
  scripts: [],
  watch: ["lib", "ext"],
  ignore: [],
  copy: [],
  commands: [],
  releaseTags: ["v*"],
  comment: "changes",
  failOn: "every-run",
  acceptLabel: "duel: accept",
  pushBase: "before",
};

/** Options beat `.duel.rb`, which beats the defaults, except that watched and ignored paths add up. */
export function resolveSettings(options: Options, file: Partial<Settings>): Settings {
  const configured = { ...DEFAULTS, ...file };
  const both = (name: "watch" | "ignore"): string[] => [...configured[name], ...(options[name] ?? [])];
  return { ...configured, ...options, watch: both("watch"), ignore: both("ignore") };
}
