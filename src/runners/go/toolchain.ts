import { symlinkSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { BuildContext } from "../../build/context.ts";
import { runStep } from "../../build/steps.ts";
import { CannotCompare } from "../../failure.ts";
import { isWithin } from "../../system/files.ts";
import { type Environment, temporaryFolder } from "../../system/processes.ts";
import { requireProgram } from "../../system/programs.ts";
import { type Dependency, type Runtime, runtimeIn, type Version } from "../../trees/version.ts";
import { type Overlay, overlayFlag, workerOverlay } from "./overlay.ts";

export const SET_UP_ACTION = "actions/setup-go";

/** The worker needs the package `testing` of Go 1.20. The linker's -randlayout came with 1.23, and -funcalign with 1.25. */
const OLDEST = 20;
const FIRST_WITH_LAYOUTS = 23;
const FIRST_WITH_ALIGNMENT = 25;

const goEnv = z.object({
  GOROOT: z.string(),
  GOVERSION: z.string(),
  GOMODCACHE: z.string(),
  GOWORK: z.string().default(""),
  GOFLAGS: z.string(),
});

/** The Go that builds one side. */
export interface Toolchain {
  program: string;
  /** Such as `1.26.3`. */
  version: string;
  /** The words of GOFLAGS. */
  flags: string[];
  variesLayout: boolean;
  alignsFunctions: boolean;
  /** What `go` gets on top of the side's environment. */
  env: Environment;
  worker: Overlay;
  /** A temporary folder for overlays, and for the files that `go` is asked to keep. */
  scratch: string;
}

/** Asks the `go` on PATH which toolchain the module in `folder` gets. It may download one that go.mod names. */
export async function findToolchain(version: Version, folder: string, context: BuildContext): Promise<Toolchain> {
  const go = requireProgram(version.env, { title: "Go", programs: ["go"], action: SET_UP_ACTION });
  const argv: [string, ...string[]] = [go, "env", "-json", ...Object.keys(goEnv.shape)];
  const { ok, stdout, tail } = await runStep("Go", argv, { ...version, root: folder }, context, { capture: true });
  if (!ok) throw new CannotCompare(tail.after(`Go cannot use the ${version.side}'s module.`), version.side);
  const { GOROOT, GOVERSION, GOMODCACHE, GOWORK, GOFLAGS } = goEnv.parse(JSON.parse(stdout));
  const [, release = GOVERSION, minor] = /go(1\.(\d+)\S*)/.exec(GOVERSION) ?? [];
  if (Number(minor) < OLDEST) {
    throw new CannotCompare(
      `Duel needs Go 1.${OLDEST} or later, and ${go} is ${release}. In a workflow, give ${SET_UP_ACTION} a later go-version.`,
    );
  }
  const scratch = temporaryFolder();
  // Go refuses an overlay inside its cache of modules, which is where it keeps the toolchains that it downloads.
  const goroot = isWithin(GOMODCACHE, GOROOT) ? join(scratch, "go") : GOROOT;
  if (goroot !== GOROOT) symlinkSync(GOROOT, goroot);
  return {
    program: join(goroot, "bin/go"),
    version: release,
    flags: GOFLAGS.match(/'[^']*'|"[^"]*"|\S+/g)?.map((word) => word.replace(/^(['"])(.*)\1$/, "$2")) ?? [],
    variesLayout: Number(minor) >= FIRST_WITH_LAYOUTS,
    alignsFunctions: Number(minor) >= FIRST_WITH_ALIGNMENT,
    env: {
      GOROOT: goroot,
      GOTOOLCHAIN: "local",
      GOTMPDIR: scratch,
      // A workspace outside the tree lists the candidate's folder, and never the baseline's.
      GOWORK: isWithin(version.tree, GOWORK) ? "" : "off",
    },
    worker: workerOverlay(goroot),
    scratch,
  };
}

/** The flag that gives a command of `go` Duel's worker, and any files of the project that are to be replaced. */
export function withWorker({ worker, scratch }: Toolchain, replaced: Overlay = new Map()): string {
  return overlayFlag(new Map([...worker, ...replaced]), scratch);
}

/** One side's Go, and the modules that it requires. Go downloads those itself, as it builds. */
export class GoRuntime implements Runtime {
  readonly language = "go";

  /** @param deadline The `performance.now()` at which the time limit is reached. */
  constructor(
    readonly toolchain: Toolchain,
    readonly dependencies: Dependency[],
    readonly deadline: number,
  ) {}

  get name(): string {
    return `go ${this.toolchain.version}`;
  }

  defaultBuild(): undefined {}

  buildInputs(): unknown[] {
    return [this.toolchain.version];
  }

  /** The compiler reads all that it depends on. */
  dependsOn(): boolean {
    return false;
  }

  commandEnvironment(env: Environment): Environment {
    return env;
  }
}

/** Runs a side's `go` in one of its folders. @throws CannotCompare at the time limit. */
export function runGo(version: Version, folder: string, args: string[]): ReturnType<typeof runStep> {
  return runTool(version, folder, [toolchainOf(version).program, ...args]);
}

/** The same for any program of the toolchain. */
export function runTool(version: Version, folder: string, argv: [string, ...string[]]): ReturnType<typeof runStep> {
  const runtime = runtimeIn(version, GoRuntime);
  const place = { ...version, root: folder, env: { ...version.env, ...runtime.toolchain.env, PWD: folder } };
  return runStep("Go build", argv, place, runtime, { capture: true });
}

export function toolchainOf(version: Version): Toolchain {
  return runtimeIn(version, GoRuntime).toolchain;
}
