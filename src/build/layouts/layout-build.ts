import { randomInt } from "node:crypto";
import { copyFileSync, lutimesSync, renameSync } from "node:fs";
import { join } from "node:path";
import { ifReadable } from "../../system/files.ts";
import { run, temporaryFolder } from "../../system/processes.ts";
import type { Version } from "../../trees/version.ts";
import { Snapshot } from "../snapshot.ts";
import { isObject, projectFiles, withBackdated } from "../stale-output.ts";
import { layoutTools } from "./layout-tools.ts";
import { type MachineCode, machineCodeIn } from "./machine-code.ts";

/** Processors fetch instructions in lines of 64 bytes, so these paddings start a function anywhere in a line. */
const PADDINGS = 64;

/** Builds one side again and again, each time with a random layout. Its tree must be Duel's, and already built. */
export class LayoutBuild {
  private readonly ordinary = new Snapshot(temporaryFolder(), undefined);
  private readonly environmentFor: ReturnType<typeof layoutTools>;
  private code: MachineCode = new Map();
  private objects: string[] = [];
  private crates: string[] = [];
  private padding = 0;

  constructor(
    private readonly command: string,
    private readonly version: Version,
    padsCgo: boolean,
  ) {
    this.environmentFor = layoutTools(version.env, padsCgo);
  }

  /** Takes note of the ordinary build, and keeps a copy of it. */
  async open(): Promise<this> {
    const { tree } = this.version;
    const files = projectFiles(tree);
    this.code = machineCodeIn(tree);
    this.objects = files.filter(isObject);
    this.crates = files.filter((path) => path.endsWith(".rs"));
    await this.ordinary.save("ordinary", tree, this.outputs);
    return this;
  }

  /** Puts the ordinary build back. */
  async restore(): Promise<void> {
    await this.ordinary.restore("ordinary", this.version.tree);
  }

  /** Builds with a new layout, and tells whether the code was seen to move. The build is ended at `deadline`. */
  async next(jobs: number, deadline: number): Promise<boolean> {
    const { root, tree, env } = this.version;
    if (this.code.size === 0) return true;
    // The last padding is not drawn again, since the same output could not be told from a flag that was ignored.
    this.padding = (this.padding + randomInt(1, PADDINGS)) % PADDINGS;
    const variables = this.environmentFor({ padding: this.padding, seed: randomInt(1, 2 ** 31) });
    const build = async (more = {}): Promise<boolean> => {
      if (performance.now() >= deadline) return false;
      this.outdate();
      const options = { cwd: root, env: { ...variables, ...more }, seconds: (deadline - performance.now()) / 1000 };
      const { ok } = await withBackdated(tree, this.outputs, () => run("/bin/sh", ["-c", this.command], options));
      return ok && this.hasMoved();
    };
    // Not every Makefile can be run in parallel.
    return (jobs > 1 && !env.MAKEFLAGS && (await build({ MAKEFLAGS: `-j${jobs}` }))) || build();
  }

  private get outputs(): string[] {
    return [...this.objects, ...this.code.keys()];
  }

  private outdate(): void {
    const { tree } = this.version;
    // Cargo judges its own output by other files' times, so its sources are made newer.
    for (const path of this.crates) lutimesSync(join(tree, path), new Date(), new Date());
    // A build may write over a file in place. A process that has the file loaded must keep the old one.
    for (const path of this.code.keys()) {
      const file = join(tree, path);
      ifReadable(() => {
        copyFileSync(file, `${file}.part`);
        renameSync(`${file}.part`, file);
      });
    }
  }

  private hasMoved(): boolean {
    const now = machineCodeIn(this.version.tree);
    const before = [...this.code];
    const moved = new Set(before.filter(([path, code]) => now.get(path) !== code).map(([, code]) => code));
    // A build may relink a library but not copy it to where it is loaded from. That is checked only on the baseline, as
    // the candidate may have unused copies from the user's earlier builds.
    const isLeftBehind = ([path, code]: [string, string]): boolean =>
      !now.has(path) || (this.version.side === "baseline" && now.get(path) === code && moved.has(code));
    if (moved.size === 0 || before.some(isLeftBehind)) return false;
    this.code = now;
    return true;
  }
}
