import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { PINNED_RUBY, rubyChoices } from "../../../src/ci/github/ruby.ts";
import { RubyInstaller, thisMachine } from "../../../src/ci/github/ruby-installer.ts";
import { serve } from "../../support/github/loopback.ts";
import { scratch, write } from "../../support/projects.ts";
import { newestRubyBin } from "../../support/tools.js";

const PLATFORM = `ubuntu-24.04-${process.arch}`;
const LIST = "/ruby/setup-ruby/raw/v1/ruby-builder-versions.json";
const release = (name) => `/ruby/ruby-builder/releases/download/${name}/${name}-${PLATFORM}.tar.gz`;

/** An archive laid out as ruby-builder's are, whose interpreter hands over to this machine's. */
function archive(top) {
  const dir = write(scratch(), { [`${top}/bin/ruby`]: '#!/bin/sh\nexec /usr/bin/ruby "$@"\n' });
  return execFileSync("tar", ["-cz", top], { cwd: dir });
}

let machine = {};
let files = {};
let requests = [];

beforeEach(async () => {
  files = {
    [LIST]: {
      ruby: ["3.1.7", "3.4.0-preview1", "3.4.9", "3.4.10", "3.10.0", "4.1.0-preview1", "head"],
      jruby: ["9.4.12.0", "10.0.2.0", "head"],
    },
  };
  requests = [];
  const mirror = await serve(({ url, headers }) => {
    requests.push(url.pathname + (headers.authorization ?? ""));
    return { status: url.pathname in files ? 200 : 404, body: files[url.pathname] };
  });
  machine = { platform: PLATFORM, toolCache: scratch(), home: scratch(), mirror };
  vi.stubEnv("RUNNER_TEMP", scratch());
  vi.spyOn(process.stdout, "write").mockReturnValue(true);
});

const inToolCache = (version) => join(machine.toolCache, "Ruby", version, process.arch);

describe("installing", () => {
  test("puts a release where setup-ruby does, once, with its marker", async () => {
    files[release("ruby-3.4.1")] = archive(process.arch);
    const installer = new RubyInstaller(machine);
    const paths = await Promise.all([installer.install("3.4.1"), installer.install("ruby-3.4.1")]);
    paths.push(await new RubyInstaller(machine).install("3.4.1"));

    expect(paths).toEqual(Array(3).fill(join(inToolCache("3.4.1"), "bin/ruby")));
    expect(existsSync(`${inToolCache("3.4.1")}.complete`)).toBe(true);
    expect(execFileSync(paths[0], ["-e", "print 6 * 7"], { encoding: "utf8" })).toBe("42");
    expect(requests).toEqual([release("ruby-3.4.1")]);
  });

  test.each([
    ["3.4", "3.4.10"],
    ["3.1", "3.1.7"],
    ["ruby", "3.10.0"],
    ["4.1", "4.1.0-preview1"],
  ])("takes %s to mean %s", async (name, version) => {
    files[release(`ruby-${version}`)] = archive(process.arch);
    expect(await new RubyInstaller(machine).install(name)).toBe(join(inToolCache(version), "bin/ruby"));
  });

  test.each([
    ["jruby-10.0", "jruby-10.0.2.0", release("jruby-10.0.2.0")],
    ["head", "ruby-head", `/ruby/ruby-dev-builder/releases/latest/download/ruby-head-${PLATFORM}.tar.gz`],
  ])("puts %s under ~/.rubies", async (name, folder, path) => {
    files[path] = archive(folder);
    expect(await new RubyInstaller(machine).install(name)).toBe(join(machine.home, ".rubies", folder, "bin/ruby"));
  });

  test("never takes half an archive for a Ruby", async () => {
    const whole = archive(process.arch);
    files[release("ruby-3.4.1")] = whole.subarray(0, -20);
    await expect(new RubyInstaller(machine).install("3.4.1")).rejects.toThrow("Ruby 3.4.1 is not installed");
    expect(existsSync(`${inToolCache("3.4.1")}.complete`)).toBe(false);

    files[release("ruby-3.4.1")] = whole;
    expect(existsSync(await new RubyInstaller(machine).install("3.4.1"))).toBe(true);
  });

  test.each([
    ["3.4.99", {}, /Ruby 3\.4\.99 .*404/],
    ["3.9", {}, /Ruby 3\.9 .*no such release/],
    ["3.4.1", { platform: undefined }, /Ruby 3\.4\.1 .*only for Ubuntu and macOS/],
  ])("says why it cannot install %s", async (name, changes, message) => {
    await expect(new RubyInstaller({ ...machine, ...changes }).install(name)).rejects.toThrow(message);
  });

  test.each([
    ['NAME="Ubuntu"\nVERSION_ID="24.04"\nID=ubuntu\nID_LIKE=debian\n', PLATFORM],
    ['VERSION_ID="20.04"\nID=ubuntu\n', undefined],
    ['VERSION_ID="22.04"\nID=pop\nID_LIKE=ubuntu\n', undefined],
    ['VERSION_ID="12"\nID=debian\n', undefined],
  ])("knows the platform from %j", (osRelease, platform) => {
    const found = thisMachine({ RUNNER_TOOL_CACHE: "/elsewhere" }, osRelease);
    expect(found).toMatchObject({ platform, toolCache: "/opt/hostedtoolcache" });
  });
});

describe("choosing", () => {
  const choices = (folder, changes) =>
    rubyChoices({ PATH: `${folder}:/usr/bin`, HOME: machine.home }, { ...machine, ...changes });
  const naming = (version) => write(scratch(), { ".ruby-version": `${version}\n` });

  test("a Ruby that was set up and is not the version file's serves both sides", async () => {
    expect(await choices(newestRubyBin()).defaultRuby(naming("3.1"))).toBeUndefined();
  });

  test("each side follows its version file if the Ruby that was set up is the candidate's", async () => {
    const { defaultRuby, fallbackRuby } = choices(newestRubyBin());
    expect(await defaultRuby(naming("4.0"))).toBe("version-file");
    expect(await fallbackRuby()).toBeUndefined();
    expect(requests).toEqual([]);
  });

  test("the system's Ruby does not count as set up", async () => {
    expect(await choices("/usr/bin").defaultRuby(naming("4.0"))).toBe("version-file");
  });

  test("with nothing set up and no version file, the pinned Ruby is installed", async () => {
    files[release(`ruby-${PINNED_RUBY}`)] = archive(process.arch);
    expect(dirname(await choices("/usr/bin").fallbackRuby())).toMatch(`/Ruby/${PINNED_RUBY}/${process.arch}/bin`);
  });

  test("where it cannot be, the Ruby on PATH is left", async () => {
    expect(await choices("/usr/bin", { platform: undefined }).fallbackRuby()).toBeUndefined();
    expect(requests).toEqual([]);
    expect(await choices("/usr/bin").fallbackRuby()).toBeUndefined();
    expect(process.stdout.write).toHaveBeenCalledWith(expect.stringMatching(/^::warning::.*on PATH is used instead/));
  });
});
