import { availableParallelism } from "node:os";
import { basename } from "node:path";
import type * as z from "zod";
import type { Options } from "./options.ts";
import type { Settings } from "./settings.ts";
import { check, RULES, readAll } from "./values.ts";

const DEFAULTS: Omit<Settings, "project"> = {
  force: false,
  confidence: 0.99,
  timeout: 60,
  timeLimit: 7200,
  warm: 10,
  jobs: Math.min(availableParallelism(), 4),
  processes: 1,
  benchmarks: ["duel/**/*_duel.rb"],
  scripts: [],
  watch: ["lib", "ext"],
  copy: [],
  commands: [],
  releaseTags: ["v*"],
  comment: "changes",
  failOn: "every-run",
  acceptLabel: "duel: accept",
  pushBase: "before",
};

/**
 * Options beat `.duel.rb`, which beats the defaults, except that watched paths add up.
 * @throws CannotCompare naming every value of the file that is out of range, even one that an option replaces.
 */
export function resolveSettings(options: Options, file: Partial<Settings>): Settings {
  const configured = { ...DEFAULTS, ...checked(file, basename(options.config ?? ".duel.rb")) };
  return { ...configured, ...options, watch: [...configured.watch, ...(options.watch ?? [])] };
}

function checked(file: Partial<Settings>, fileName: string): Partial<Settings> {
  const rules: Record<string, z.ZodType | undefined> = RULES;
  const readers = Object.entries(file).map(([key, value]) => {
    const rule = rules[key];
    const label = `c.${key.replace(/[A-Z]/, (capital) => `_${capital.toLowerCase()}`)} in ${fileName}`;
    return [key, () => (rule && value !== undefined ? check(rule, value, label) : value)];
  });
  return readAll<Partial<Settings>>(Object.fromEntries(readers));
}
