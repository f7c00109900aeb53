import { afterEach, expect, test, vi } from "vitest";
import { project } from "../../support/projects.ts";
import { shop } from "../../support/versions.ts";

/** Aborts as Objective-C does on its first use in a forked child. A twin is the child of a process of the same command. */
const FRAMEWORK = `module Framework
  FORKED = File.read("/proc/self/cmdline") == File.read("/proc/#{Process.ppid}/cmdline")
  def self.crash = Process.setrlimit(:CORE, 0) || trap("ABRT", "SYSTEM_DEFAULT").then { Process.kill("ABRT", $$) && sleep }
  def self.use = FORKED && crash
end
`;

const { platform } = process;
afterEach(() => void Object.defineProperty(process, "platform", { value: platform }));

/** Each run gets the modules afresh, as a new process would. */
async function compareOn(system, library, work) {
  vi.resetModules();
  const { compareIn } = await import("../../support/versions.ts");
  const changed = `${FRAMEWORK}${library}\nmodule Shop; def self.work = (${work}; Object.new); end`;
  const dir = project(shop(), { "lib/shop.rb": changed });
  Object.defineProperty(process, "platform", { value: system });
  return compareIn(dir);
}

test.each([
  ["loads", "Framework.use", "nil"],
  ["runs", "", "Framework.use"],
])("on macOS, workers start apart once a twin has aborted as it %s", async (_when, library, work) => {
  const result = await compareOn("darwin", library, work);
  expect([result.status, result.objects()]).toEqual(["passed", [1, 1]]);
});

test.each([
  ["darwin", "Framework.crash"],
  ["linux", "Framework.use"],
])("on %s, %s is still the benchmark's error", async (system, work) => {
  const result = await compareOn(system, "", work);
  expect([result.status, result.objects()]).toEqual(["failed", expect.stringContaining("SIGABRT")]);
});
