import { relative } from "node:path";

// For the runners whose profiles are read in TypeScript. Node's worker imports this file too.

/** The answer to a request for a pass that a runtime does not have. */
export const NO_PROFILE = { iterations: 1, seconds: 0, files: [], nodes: [], cut: true };

/** Call stacks with only the project's own lines, as the tree of a profile's answer. Node 0 is the empty stack. */
export class StackTree {
  readonly files: string[] = [];
  readonly nodes: [parent: number, file: number, line: number][] = [];
  private readonly fileNumbers = new Map<string, number | undefined>();
  private readonly nodeNumbers = new Map<string, number>();

  /** @param isOwn Whether an absolute path is part of the project's code. */
  constructor(
    private readonly root: string,
    private readonly isOwn: (path: string) => boolean,
  ) {}

  /** The stack `below` with a line on top, if that is a line of the project. */
  child(below: number, path: string, line: number): number {
    if (!this.fileNumbers.has(path)) {
      this.fileNumbers.set(path, this.isOwn(path) ? this.files.push(relative(this.root, path)) - 1 : undefined);
    }
    const file = this.fileNumbers.get(path);
    if (file === undefined) return below;
    const key = `${below} ${file} ${line}`;
    const node = this.nodeNumbers.get(key) ?? this.nodes.push([below, file, line]);
    this.nodeNumbers.set(key, node);
    return node;
  }
}
