import { join } from "node:path";
import { RUBY_LIBRARY } from "../../system/installation.ts";
import type { Environment } from "../../system/processes.ts";
import { STEADY_MALLOC, type StartWorker, workerStarter } from "../workers/launch.ts";
import { type ForkingProgram, startAlike } from "../workers/parents.ts";
import { jitOptions } from "./jit.ts";
import type { Ruby } from "./provision/interpreter.ts";

export interface Launch {
  ruby: Ruby;
  env: Environment;
  /** Whether to start with RubyGems, which is otherwise loaded only on demand. */
  rubygems: boolean;
  /** False where memory is what is measured. */
  steadyMalloc: boolean;
  /** Whether a JIT may compile sooner than it does by default. */
  hurried?: boolean;
}

/** Variables that only a starting Ruby reads. */
const READ_AT_START = /^RUBY(OPT|LIB|_.*)$/;

export const rubyProgram: ForkingProgram<Launch> = {
  starter: rubyStarter,
  canBeTwins: (one, other) =>
    one.rubygems === other.rubygems &&
    one.steadyMalloc === other.steadyMalloc &&
    one.hurried === other.hurried &&
    canBeTwins(one, other),
};

/** Whether one Ruby can serve both. */
export function canBeTwins(one: Launch, other: Launch): boolean {
  return one.ruby.canFork && one.ruby.path === other.ruby.path && startAlike(one.env, other.env, READ_AT_START);
}

export function rubyStarter(launch: Launch): StartWorker {
  const jit = jitOptions(launch.ruby, launch.env, launch.hurried ?? false);
  const command = [launch.ruby.path, ...flagsFor(launch), ...jit.flags, join(RUBY_LIBRARY, "duel/worker.rb")];
  return workerStarter(command, "/", { ...(launch.steadyMalloc ? STEADY_MALLOC : {}), ...launch.env, ...jit.env });
}

function flagsFor({ ruby, env, rubygems }: Launch): string[] {
  if (ruby.engine !== "ruby") return [];
  const mayRequireGem = /(^|\s)-?r/.test(env.RUBYOPT ?? "");
  return rubygems || mayRequireGem ? [] : ["--disable-gems"];
}
