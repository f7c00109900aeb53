import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { rubyChoices } from "../../../src/ci/github/ruby.ts";
import { RubyInstaller, thisMachine } from "../../../src/ci/github/ruby-installer.ts";
import { rubyEnvironment } from "../../../src/runners/ruby/provision/environment.ts";
import { InterpreterFinder } from "../../../src/runners/ruby/provision/interpreter-finder.ts";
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
      ruby: ["3.1.7", "3.4.0-preview1", "3.4.9", "3.4.10", "3.10.0", "4.0.7", "4.1.0-preview1", "head"],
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
    ["ruby", "4.0.7"],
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

  test("sends the job's token to the server that it is for, and to no other", async () => {
    files[release("ruby-3.4.1")] = archive(process.arch);
    const of = (server, DUEL_RUBY_MIRROR) => thisMachine({ DUEL_RUBY_MIRROR }, { server, token: "ours" }).authorization;
    await new RubyInstaller({ ...machine, authorization: of(machine.mirror, machine.mirror) }).install("3.4.1");

    expect(requests).toEqual([`${release("ruby-3.4.1")}token ours`]);
    expect(of("https://github.com")).toBe("token ours");
    expect(of("https://github.example.com")).toBeUndefined();
    expect(of("https://github.com", "https://github.com.example.com")).toBeUndefined();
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
    const found = thisMachine({ RUNNER_TOOL_CACHE: "/elsewhere" }, { server: "", token: "" }, osRelease);
    expect(found).toMatchObject({ platform, toolCache: "/opt/hostedtoolcache" });
  });
});

describe("choosing", () => {
  /** A Ruby that says which release it is. */
  const rubyOf = (version) => `#!/bin/sh
exec /usr/bin/ruby -W0 --disable-gems -rrbconfig -e 'RUBY_ENGINE_VERSION = RUBY_VERSION = "${version}"' "$@"\n`;
  const CANNOT_LOAD = "#!/bin/sh\necho 'error while loading shared libraries: libruby.so' >&2; exit 127\n";
  const cached = (version, program = rubyOf(version)) => ({
    [`Ruby/${version}/${process.arch}/bin/ruby`]: program,
    [`Ruby/${version}/${process.arch}.complete`]: "",
  });
  const offer = (version) => {
    const dir = write(scratch(), { [`${process.arch}/bin/ruby`]: rubyOf(version) });
    files[release(`ruby-${version}`)] = execFileSync("tar", ["-cz", process.arch], { cwd: dir });
  };

  /** The Ruby of each side in a job, the candidate being the first. */
  async function chosen(sides, { setUp, cache = {}, ruby, variables, ...changes } = {}) {
    const PATH = [setUp ?? [], "/usr/bin"].flat().join(":");
    const env = { PATH, HOME: machine.home, RUNNER_TOOL_CACHE: write(scratch(), cache), ...variables };
    const services = rubyChoices(env, { ...machine, ...changes });
    const roots = sides.map((side) => write(scratch(), side));
    const finder = new InterpreterFinder(roots[0], env, services);
    const choice = ruby ?? (await services.defaultRuby(roots[0], join(roots[0], "Gemfile")));
    return Promise.all(roots.map((root) => finder.choose(choice, { root, tree: root, outside: dirname(root) })));
  }
  const versions = async (...args) => (await chosen(...args)).map(({ version }) => version);
  const starting = (series) => expect.stringMatching(new RegExp(`^${series}\\.`));

  test("a Ruby that was set up serves both sides, unless it is the one that the candidate names", async () => {
    const job = { setUp: newestRubyBin(), cache: cached("3.3.6") };
    const [older, newer] = ["3.3", "4.0"].map((version) => ({ ".ruby-version": version }));
    expect(await versions([older, older], job)).toEqual([starting("4.0"), starting("4.0")]);
    expect(await versions([newer, older, {}], job)).toEqual([starting("4.0"), "3.3.6", starting("4.0")]);
    expect(await versions([{ Gemfile: 'ruby "~> 4.0"' }, { Gemfile: 'ruby "3.3.6"' }], job)).toEqual([
      starting("4.0"),
      "3.3.6",
    ]);
    expect(requests).toEqual([]);
  });

  test("with no version file, it is the Gemfile's, the lockfile's, or else the release of 4.0 that the image has", async () => {
    offer("3.3.6");
    offer("3.2.9");
    const locked = { Gemfile: "ruby RUBY_VERSION", "Gemfile.lock": "RUBY VERSION\n   ruby 3.2.9p265\n" };
    const sides = [{ Gemfile: 'ruby "3.3.6"' }, locked, {}];
    expect(await versions(sides, { cache: cached("4.0.6") })).toEqual(["3.3.6", "3.2.9", "4.0.6"]);
    expect(requests).toEqual([release("ruby-3.3.6"), release("ruby-3.2.9")]);
  });

  test("in a container, the host's Rubies that do not start are passed over", async () => {
    offer("4.0.7");
    const cache = { ...cached("4.0.6", CANNOT_LOAD), ...cached("3.4.10", CANNOT_LOAD), ...cached("3.4.2") };
    expect(await versions([{}, { ".ruby-version": "3.4" }], { cache })).toEqual(["4.0.7", "3.4.2"]);
  });

  test("the tool cache's release comes before the system's, which is still not downloaded again", async () => {
    expect(await versions([{}], { ruby: "3.1", cache: cached("3.1.99") })).toEqual(["3.1.99"]);
    expect(await chosen([{}], { ruby: "3.1" })).toMatchObject([{ path: expect.stringMatching("^/usr/bin/") }]);
    expect(requests).toEqual([]);
  });

  test("where none can be installed, the Ruby on PATH is left", async () => {
    expect(await versions([{}], { platform: undefined })).toEqual([starting("3.1")]);
    expect(requests).toEqual([]);
    expect(await versions([{}, {}])).toEqual([starting("3.1"), starting("3.1")]);
    const warnings = process.stdout.write.mock.calls.filter(([line]) => line.startsWith("::warning::"));
    expect(warnings).toEqual([[expect.stringMatching(/404.*Another Ruby is used instead/)]]);
  });

  test("JRuby gets a newer Java from the image if it does not start on the usual one", async () => {
    const needing21 = '#!/bin/sh\n[ "${JAVA_HOME#/jvm/}" -ge 21 ] || exit 1\nexec /usr/bin/ruby "$@"\n';
    write(machine.home, { ".rubies/jruby-10.0.2.0/bin/ruby": needing21, ".rubies/jruby-10.0.2.0/lib/jruby.jar": "" });
    const javas = Object.fromEntries(
      [8, 21, 17].map((it) => [`JAVA_HOME_${it}_${process.arch.toUpperCase()}`, `/jvm/${it}`]),
    );
    for (const [usual, expected] of [
      ["/jvm/17", "/jvm/21"],
      ["/jvm/22", "/jvm/22"],
    ]) {
      const variables = { ...javas, JAVA_HOME: usual };
      const [ruby] = await chosen([{}], { ruby: "jruby-10.0", variables });
      expect(rubyEnvironment(variables, ruby, undefined, scratch()).JAVA_HOME).toBe(expected);
    }
  });
});
