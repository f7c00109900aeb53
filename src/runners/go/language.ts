import { dirname, join, posix } from "node:path";
import * as z from "zod";
import type { BuildContext } from "../../build/context.ts";
import { installDependencies } from "../../build/dependencies.ts";
import { CannotCompare } from "../../failure.ts";
import type { Settings } from "../../settings/settings.ts";
import { entryAt, textOf } from "../../system/files.ts";
import type { Manifests } from "../../trees/overlay.ts";
import { type Dependency, runtimeIn, type Version, withRuntime } from "../../trees/version.ts";
import type { FirstBenchmarks, Language, Listed, Listing, WorkflowStep } from "../language.ts";
import { findGoBenchmarks, goConventions, moduleOf } from "./conventions.ts";
import { listBenchmarks } from "./discovery.ts";
import { EXAMPLE, firstBenchmarks } from "./starter.ts";
import {
  findToolchain,
  GoRuntime,
  runGo,
  SET_UP_ACTION,
  type Toolchain,
  toolchainOf,
  withWorker,
} from "./toolchain.ts";

/** This package is linked into every test binary, and imports `testing`. */
const TEST_SUPPORT = "testing/internal/testdeps";

const module = z.object({ Path: z.string(), Version: z.string().optional() });
const goMod = z.object({
  Require: z.array(module).nullish(),
  Replace: z.array(z.object({ Old: module, New: module })).nullish(),
});

/** Gives each side the Go that its module asks for. */
export class GoLanguage implements Language {
  readonly conventions = goConventions;

  findBenchmarks({ project }: Settings): string[] {
    return findGoBenchmarks(project);
  }

  howToBegin(): string[] {
    return ['Run "duel init", or add a benchmark to a file whose name ends in _test.go:', EXAMPLE.replace(/^/gm, "  ")];
  }

  manifests({ candidate }: BuildContext): Manifests {
    return { paths: ["go.mod", "go.sum"].map((name) => join(candidate.root, name)), isNamed: false };
  }

  async provision(version: Version, context: BuildContext, other?: () => Promise<Version>): Promise<Version> {
    const folder = moduleFolder(version.root);
    const toolchain = await findToolchain(version, folder, context);
    const own = withRuntime(version, new GoRuntime(toolchain, [], context.deadline));
    const [dependencies] = await Promise.all([
      requirements(own, folder),
      other ? other().then((first) => shareBuilds(own, toolchainOf(first))) : restoreBuilds(own, folder, context),
    ]);
    return withRuntime(version, new GoRuntime(toolchain, dependencies, context.deadline));
  }

  async provisionEmpty(version: Version, { deadline }: BuildContext, candidate: Version): Promise<Version> {
    return withRuntime(version, new GoRuntime(toolchainOf(candidate), [], deadline));
  }

  async provisionCopy(copy: Version, _context: BuildContext, original: Version): Promise<Version> {
    return withRuntime(copy, runtimeIn(original, GoRuntime));
  }

  list(listing: Listing): Promise<Listed> {
    return listBenchmarks(listing);
  }

  workflowSteps({ project, directory }: { project: string; directory: string }): WorkflowStep[] {
    // The version in go.mod is often only the oldest that the module supports. If it asks for a later one, Go gets that.
    const hasSums = entryAt(join(project, "go.sum")) !== undefined;
    const caching: Record<string, string | boolean> = hasSums
      ? { "cache-dependency-path": posix.join(directory, "go.sum") }
      : { cache: false };
    return [{ uses: `${SET_UP_ACTION}@v6`, with: { "go-version": "stable", ...caching } }];
  }

  firstBenchmarks(project: string): FirstBenchmarks {
    return firstBenchmarks(project);
  }
}

/** The module that chooses a side's toolchain: the project's own, or else the first that has benchmarks. */
function moduleFolder(root: string): string {
  return moduleOf(root) ?? moduleOf(dirname(join(root, findGoBenchmarks(root)[0] ?? "go.mod"))) ?? root;
}

async function requirements(version: Version, folder: string): Promise<Dependency[]> {
  const { ok, stdout } = await runGo(version, folder, ["mod", "edit", "-json"]);
  // If go.mod cannot be read, building will say why.
  const { Require, Replace } = goMod.parse(ok ? JSON.parse(stdout) : {});
  return (Require ?? []).map(({ Path, Version = "" }) => {
    const { New } = Replace?.find(({ Old }) => Old.Path === Path && (Old.Version ?? Version) === Version) ?? {};
    const used = New ? [New.Path === Path ? "" : New.Path, New.Version].join(" ").trim() : Version;
    return { name: Path, version: used, dir: join(folder, "vendor", Path), isInstalled: true };
  });
}

/**
 * Where the disk does not last from run to run, this gives Go a build cache that does. It is filled with all that the
 * benchmarks import, and then serves until the module's requirements change.
 */
async function restoreBuilds(version: Version, folder: string, context: BuildContext): Promise<void> {
  const toolchain = toolchainOf(version);
  if (context.front.cache) {
    const manifests = ["go.mod", "go.sum"].map((name) => textOf(join(folder, name)));
    const inputs = [toolchain.version, toolchain.flags, manifests, [...toolchain.worker.values()]];
    const install = async (cache: string): Promise<void> => {
      toolchain.env.GOCACHE = cache;
      const packages = new Set(findGoBenchmarks(version.root).map((file) => dirname(join(version.root, file))));
      await runGo(version, folder, ["list", "-e", "-export", "-deps", "-test", withWorker(toolchain), ...packages]);
    };
    toolchain.env.GOCACHE = await installDependencies({ name: "go", inputs, install }, version, context);
  }
  await compileWorker(version);
}

/** Gives the baseline the candidate's build cache. Go keys its entries on all that goes into them, so that is safe. */
async function shareBuilds(version: Version, first: Toolchain): Promise<void> {
  const toolchain = toolchainOf(version);
  if (first.env.GOCACHE) toolchain.env.GOCACHE = first.env.GOCACHE;
  if (first.version !== toolchain.version) await compileWorker(version);
}

/** This is done once before the sides are built at the same time, as each would otherwise compile it. */
async function compileWorker(version: Version): Promise<void> {
  const toolchain = toolchainOf(version);
  const { ok, tail } = await runGo(version, toolchain.scratch, ["build", withWorker(toolchain), TEST_SUPPORT]);
  if (!ok) throw new CannotCompare(tail.after(`Go ${toolchain.version} could not compile Duel's worker.`));
}
