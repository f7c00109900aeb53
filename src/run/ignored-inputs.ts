import { join, relative } from "node:path";
import { isCompiled } from "../build/stale-output.ts";
import { copyInto, entryAt, ifReadable, walk } from "../system/files.ts";
import type { Repository } from "../trees/repository.ts";
import type { SuiteFiles } from "../trees/suite-files.ts";

/** What is never an input, wherever it lies. */
const NEVER = /(^|\/)(node_modules|__pycache__|tmp\/(duel|cache))(\/|$)/;
/** Folders that tests write to, and which grow without bound. */
const SCRATCH = /(^|\/)(te?mp|logs?|storage|coverage|target|\.[^/]+)\//;

/** How much is copied without a sign that it is needed. */
const AT_ONCE = { entries: 1000, bytes: 64 * 1024 * 1024 };

/**
 * The candidate's inputs that git ignores, such as a corpus that an earlier CI step downloaded into `test/fixtures`.
 * A tree is given only those that it lacks, so it keeps what its own build made. Paths are relative to the project.
 */
export class IgnoredInputs {
  private constructor(
    private readonly repository: Repository,
    private readonly suiteFiles: SuiteFiles,
    /** Files, and folders that are ignored as a whole, which end in a slash. */
    private readonly paths: string[],
  ) {}

  /** Git does not look inside an ignored folder for this. */
  static async find(repository: Repository, suiteFiles: SuiteFiles): Promise<IgnoredInputs> {
    const { git, directory } = repository;
    const listed = await git.ask("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory");
    const paths = (listed?.split("\0") ?? [])
      .filter(Boolean)
      .map((path) => relative(`/${directory}`, `/${path}`) + (path.endsWith("/") ? "/" : ""))
      .filter((path) => !NEVER.test(path) && suiteFiles.isInput(path.replace(/\/$/, "/input.txt")));
    return new IgnoredInputs(repository, suiteFiles, paths);
  }

  /** Copies the inputs that cost little. A folder that is too large is left out as a whole. */
  giveSmall(tree: string): void {
    const left = { ...AT_ONCE };
    for (const path of this.paths.filter((path) => !SCRATCH.test(path))) {
      let entries = 1;
      const files = this.filesAt(path, (inner) => SCRATCH.test(`${inner}/`) || ++entries > left.entries);
      if (entries > left.entries) continue;
      const bytes = files.reduce((sum, file) => sum + (entryAt(join(this.root, file))?.size ?? 0), 0);
      if (bytes > left.bytes) continue;
      left.entries -= entries;
      left.bytes -= bytes;
      this.copy(files, tree);
    }
  }

  /** Copies all that `giveSmall` left out, and returns whether the tree lacked any of it. */
  giveRest(tree: string): boolean {
    const files = this.paths.flatMap((path) => this.filesAt(path));
    return this.copy(files, tree);
  }

  private get root(): string {
    return join(this.repository.top, this.repository.directory);
  }

  private filesAt(path: string, skip = (_inner: string): boolean => false): string[] {
    if (!path.endsWith("/")) return [path];
    return walk(join(this.root, path), (inner) => NEVER.test(path + inner) || skip(inner)).map((inner) => path + inner);
  }

  private copy(files: string[], tree: string): boolean {
    const inTree = (file: string): string => join(this.repository.directory, file);
    // Sharing what the candidate compiled would hide a regression.
    const wanted = files.filter(
      (file) => !entryAt(join(tree, inTree(file))) && this.suiteFiles.isInput(file) && !isCompiled(this.root, file),
    );
    // No benchmark can need a file that is unreadable, or that has been deleted meanwhile.
    for (const file of wanted) ifReadable(() => copyInto(tree, inTree(file), join(this.root, file)));
    return wanted.length > 0;
  }
}
