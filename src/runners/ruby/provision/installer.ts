import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { BuildContext } from "../../../build/context.ts";
import { installationKeys, isTunedInstallation } from "../../../build/processor.ts";
import { Snapshot } from "../../../build/snapshot.ts";
import { runStep } from "../../../build/steps.ts";
import { compilerFlags, platform } from "../../../build/toolchain.ts";
import { CannotCompare } from "../../../failure.ts";
import { digest, entryAt, isWithin, namesIn, remove, textOf, walk, writeWhole } from "../../../system/files.ts";
import { RUBY_LIBRARY } from "../../../system/installation.ts";
import type { Finished } from "../../../system/processes.ts";
import type { Version } from "../../../trees/version.ts";
import type { Ruby } from "./interpreter.ts";
import { parseResolution, type Resolution } from "./resolution.ts";

/** What Bundler's releases say when the Gemfile, or a gem in it, needs another Ruby. */
const WRONG_RUBY =
  /^Your \w+ (version|engine|patchlevel) is .*, but your Gemfile specified|current ruby version|requires ruby version/im;

export interface Order {
  /** Where the stand-in Gemfile is. */
  folder: string;
  /** The text of the side's own lockfile, and of the other side's. */
  own: string | undefined;
  seed: string | undefined;
  /** A digest of what the side asks for, with no path in it. */
  contents: string;
  /** Waits until the other side has its gems. Both install into one folder, so only one may do so at a time. */
  other?(): Promise<unknown>;
}

/** Resolves a bundle with the gems that are installed, else with those in the cache, else by installing them. */
export async function resolveBundle(
  version: Version,
  ruby: Ruby,
  context: BuildContext,
  order: Order,
): Promise<Resolution> {
  const { front, state } = context;
  const home = version.env.GEM_HOME ?? "";
  const lock = order.own ?? order.seed;
  const bundler = new Bundler(version, ruby, context, order.folder);
  const isFaithful = (found?: Resolution): found is Resolution => found !== undefined && !strays(found, lock);
  front.progress({ type: "step", text: `Resolving the ${version.side}'s bundle` });
  const before = gemsIn(home);
  const early = await bundler.from(lock).describe();
  await order.other?.();
  // The other side may have installed gems meanwhile.
  const local = order.other && gemsIn(home) !== before ? await bundler.from(lock).describe() : early;
  if (isFaithful(local)) return local;

  const [portable, tuned] = installationKeys(`gems-${digest(order.contents, ruby.description, platform())}`);
  const snapshot = front.cache && new Snapshot(join(state, "transit/gems"), front.cache);
  const cached = (await snapshot?.restore(portable, home)) ?? (await snapshot?.restore(tuned, home));
  const restored = cached && (await bundler.from(lock).describe());
  snapshot?.discard();
  if (restored && isFaithful(restored)) return restored;

  front.progress({ type: "step", text: `Installing the ${version.side}'s gems` });
  let installed = await bundler.from(lock).install();
  // The other side's versions are only a preference. They may need another Ruby, or a server that is unreachable.
  if (!installed && order.own === undefined && lock) {
    installed = local ? await bundler.from(lock).describe() : await bundler.from(undefined).install();
  }
  if (!installed) throw bundler.failure();
  await snapshot?.save(
    isTunedInstallation(home, compilerFlags(version.env)) ? tuned : portable,
    home,
    walk(home, (path) => path === "cache" || path === "doc"),
  );
  snapshot?.discard();
  return installed;
}

function gemsIn(home: string): string {
  return ["specifications", "bundler/gems"].map((folder) => namesIn(join(home, folder))).join();
}

/** Whether Bundler, looking only at what is installed, settled for another version of a locked gem. */
function strays({ gems }: Resolution, lock = ""): boolean {
  const isLocked = (start: string): boolean => lock.includes(`\n    ${start}`);
  return gems.some(
    ({ name, version, spec }) =>
      spec !== null && isLocked(`${name} (`) && !isLocked(`${name} (${version})`) && !isLocked(`${name} (${version}-`),
  );
}

class Bundler {
  private failed?: Finished;

  constructor(
    private readonly version: Version,
    private readonly ruby: Ruby,
    private readonly context: BuildContext,
    private readonly folder: string,
  ) {}

  /** Starts again from a lockfile, or from none. */
  from(lock: string | undefined): this {
    const path = join(this.folder, "Gemfile.lock");
    if (lock === undefined) remove(path);
    else writeWhole(path, lock);
    return this;
  }

  async describe(): Promise<Resolution | undefined> {
    const answer = join(this.folder, "answer");
    if (!(await this.succeeds(this.ruby.path, join(RUBY_LIBRARY, "duel/describe_bundle.rb"), answer))) return undefined;
    const resolution = parseResolution(textOf(answer) ?? "");
    const home = this.version.env.GEM_HOME ?? "";
    // Bundler counts a gem as installed if its gemspec exists, even when the gem's folder is gone.
    const broken = resolution.gems.flatMap(({ dir, spec }) =>
      spec && isWithin(home, spec) && !entryAt(dir) ? spec : [],
    );
    for (const spec of broken) remove(spec);
    return broken.length === 0 ? resolution : undefined;
  }

  async install(): Promise<Resolution | undefined> {
    const ok = await this.succeeds("bundle", "install", "--no-cache", `--jobs=${availableParallelism()}`);
    return ok ? this.describe() : undefined;
  }

  failure(): CannotCompare {
    const { side } = this.version;
    // Bundler keeps Ruby apart from any gem by putting a NUL in its name.
    const said = this.failed?.tail.text.replace(/\0|\\u0000/g, "") ?? "";
    const message = WRONG_RUBY.test(said)
      ? `The ${side}'s bundle asks for another Ruby than ${this.ruby.engine} ${this.ruby.version}. Install that one, and choose it with --ruby, or with --ruby version-file if the sides differ.`
      : `The ${side}'s bundle could not be installed. Mend its Gemfile, install the system library that a gem needs, or leave groups out with BUNDLE_WITHOUT.`;
    return new CannotCompare(`${message}\n${said}`.trimEnd(), side);
  }

  private async succeeds(...argv: [string, ...string[]]): Promise<boolean> {
    // Bundler wraps its errors at 80 columns, which would split the lines of a backtrace and disguise them as a message.
    const env = { ...this.version.env, THOR_COLUMNS: "1000" };
    const finished = await runStep("Bundler", argv, { ...this.version, env }, this.context);
    if (!finished.ok) this.failed = finished;
    return finished.ok;
  }
}
