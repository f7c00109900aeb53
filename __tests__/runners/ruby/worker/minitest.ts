import { join } from "node:path";
import { expect } from "vitest";
import { execute } from "../../../support/projects.ts";

export const PASSED = /\b[1-9]\d* runs, \d+ assertions, 0 failures, 0 errors, 0 skips/;

/** Runs the Ruby API's own tests, with warnings on. */
export async function expectApiToPass(env = {}) {
  const script = 'Dir["./*_test.rb"].each { |file| require file }';
  const { output } = await execute("ruby", ["-w", "-e", script], join(import.meta.dirname, "api"), env);
  expect(output).toMatch(PASSED);
  expect(output).not.toMatch(/ruby\/worker\/\S+ warning/);
}
