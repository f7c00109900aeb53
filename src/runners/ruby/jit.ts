import type { Environment } from "../../system/processes.ts";
import type { Ruby } from "./provision/interpreter.ts";
import { isAtLeast } from "./provision/version-name.ts";

// Every worker must compile the code anew, and a JIT waits for 30 to 120 calls before it does. A hurried JIT waits for
// only a few. It starts once the library has loaded, as in Rails, because it would otherwise compile the loading too.

export type JitName = "YJIT" | "ZJIT";

/** What a Ruby is started with. `worker/jit.rb` reads the variables. */
export interface JitOptions {
  flags: string[];
  env: Environment;
}

/**
 * The call at which a hurried JIT compiles. YJIT leaves out the first two, which fill caches. ZJIT leaves out the first,
 * and then watches five to learn their types.
 */
const HURRIED_THRESHOLD = { YJIT: 3, ZJIT: 7 };

/** The releases from which a JIT can be started while Ruby runs. */
const STARTS_LATE = { YJIT: "3.3", ZJIT: "4.0" };

/** Options by which a user has said whether, or when, to compile. */
const USERS_CHOICE = /jit-(disable|call-threshold|cold-threshold|num-profiles)|--(en|dis)able[-=\s]\S*(jit|all)/;

export function jitOptions(ruby: Ruby, env: Environment, hurried: boolean): JitOptions {
  const options = env.RUBYOPT ?? "";
  // Ruby 3.1's YJIT fills all of its 256 MiB as it starts, which takes longer than the rest of a round.
  if (ruby.version.startsWith("3.1.") && askedFor(env) === "YJIT" && !options.includes("exec-mem-size")) {
    return { flags: ["--yjit-exec-mem-size=48"], env: {} };
  }
  const asked = askedFor(env);
  // An application may start YJIT by itself.
  const jit = asked ?? "YJIT";
  const canHurry = ruby.jits.includes(jit) && isAtLeast(STARTS_LATE[jit], ruby.version);
  if (!hurried || !canHurry || USERS_CHOICE.test(options)) return { flags: [], env: {} };
  const [flag, threshold] = [`--${jit.toLowerCase()}`, HURRIED_THRESHOLD[jit]];
  return {
    flags: [`${flag}-disable`, `${flag}-call-threshold=${threshold}`],
    env: { [`DUEL_${jit}_THRESHOLD`]: String(threshold), DUEL_JIT_POSTPONED: asked ?? "" },
  };
}

/** `env` without what would turn a JIT on as Ruby starts. */
export function withoutJit(env: Environment): Environment {
  const { RUBY_YJIT_ENABLE: _, RUBY_ZJIT_ENABLE: __, ...others } = env;
  return { ...others, ...(env.RUBYOPT && { RUBYOPT: env.RUBYOPT.replace(/(^|\s)--(enable[=-])?[yz]?jit\S*/g, "") }) };
}

/**
 * Whether both twins get the same random padding. Compiled code is so sensitive to its place that independent paddings
 * add half again to a round's noise. A shared one still averages a bias out, but its noise need not be symmetric, which
 * a failure's guarantee assumes. So it is for hurried pairs only.
 */
export function sharesPadding(ruby: Ruby, env: Environment, hurried: boolean): boolean {
  return hurried && ruby.jits.some((jit) => jit === askedFor(env));
}

/** Any option of a JIT turns it on. Ruby reads its variables only if there is none. */
function askedFor(env: Environment): JitName | undefined {
  const option = /(?:^|\s)--([yz]?)jit(?=[-\s]|$)/.exec(env.RUBYOPT ?? "");
  if (option) return option[1] === "z" ? "ZJIT" : "YJIT";
  return (["YJIT", "ZJIT"] as const).find((jit) => /^(1|true|yes)$/.test(env[`RUBY_${jit}_ENABLE`] ?? ""));
}
