import type { Ruby } from "./interpreter.ts";

/** A Ruby as people ask for one. */
export interface RubyName {
  engine: string;
  /** Whole or partial, such as `3.4`, `3.5.0-preview1` or `head`. Empty for any. */
  version: string;
}

const NAME =
  /^(?:(ruby|jruby|truffleruby(?:\+graalvm)?)(?:-|$))?(?:v?(\d+(?:\.\d+)*)(?:-?p\d+|([-.](?:preview|rc|dev)\d*))?|(head|dev|debug|asan)|latest)?$/;

/** Reads `3.4`, `ruby-3.4.1`, `jruby-10.0` or `jruby`. A patch level, as in `3.1.2-p20`, is dropped. */
export function parseRubyName(text: string): RubyName | undefined {
  const match = text ? NAME.exec(text.toLowerCase()) : null;
  if (!match) return undefined;
  const [, engine = "ruby", numbers = "", prerelease = "", head] = match;
  return { engine, version: head ?? numbers + prerelease };
}

/** Whether `version` is `wanted` or one of its releases: 3.1 has 3.1.2, and not 3.10.0. */
export function isRelease(wanted: string, version: string): boolean {
  return wanted === "" || version === wanted || version.startsWith(`${wanted}.`);
}

/** Whether `version` is the release `oldest`, such as 3.1, or a later one. */
export function isAtLeast(oldest: string, version: string): boolean {
  // Comparing with `localeCompare` would load Unicode's sorting tables, which takes 5 ms.
  const numbers = version.split(".").map((part) => Number.parseInt(part, 10));
  const differences = oldest.split(".").map((part, index) => (numbers[index] ?? 0) - Number(part));
  return (differences.find((difference) => difference !== 0) ?? 0) >= 0;
}

export function matchesName(ruby: Pick<Ruby, "engine" | "version">, name: string): boolean {
  const wanted = parseRubyName(name);
  return wanted?.engine.replace("+graalvm", "") === ruby.engine && isRelease(wanted.version, ruby.version);
}
