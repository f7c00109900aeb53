import { subscribe } from "node:diagnostics_channel";
import { existsSync, readFileSync } from "node:fs";
import type { FollowedFile, Step } from "../../../workers/reach/protocol.ts";
import type { Session } from "../session.ts";
import type { Steps } from "../steps.ts";
import { Coverage, type Mark, type Moment } from "./coverage.ts";

export interface FollowedModule extends FollowedFile {
  /** The first and last line of each function that has a changed line. */
  functions: [number, number][];
  /** The files and folders that a build may have made from it. */
  outputs: string[];
}

/** Finds out which changed lines the benchmarks run, in a worker that is never timed. */
export class Reach {
  private readonly coverage: Coverage;
  private readonly reported = new Set<Mark>();
  /** The lines that the open benchmark's hooks run. */
  private ofHooks = new Set<Mark>();
  private reached = false;
  private calls = 0;
  private children = "";
  /** Whether there has been a thread or a process that may still be running. */
  private hasOthers = false;

  constructor(private readonly files: FollowedModule[]) {
    this.coverage = new Coverage(files);
    for (const channel of ["child_process", "worker_threads"]) {
      subscribe(channel, () => {
        this.hasOthers = true;
      });
    }
  }

  *answer(request: Step, session: Session): Steps<object> {
    if (request.step === "start") return yield* this.start(request, session);
    if (request.step === "sample") return yield* this.sample(request, session);
    if (request.step === "missed") return { missed: this.files.map((file) => this.missedIn(file)) };
    this.note("hook");
    yield* session.close();
    const unseen = this.hasOthers || childFaults() !== this.children;
    return { ran: this.files.map(({ path }) => this.newlyRun(path)), reached: this.reached, unseen };
  }

  /** Reading the counts is slow. So only in the first calls are they read around each timed stretch, to find the hooks. */
  private *start(request: Extract<Step, { step: "start" }>, session: Session): Steps<object> {
    this.reached = false;
    this.calls = 0;
    this.ofHooks = new Set();
    yield* session.open(request);
    this.note("loading");
    this.children = childFaults();
    let isTiming = false;
    const turn = (): void => {
      this.note(isTiming ? "measured" : "hook");
      isTiming = !isTiming;
    };
    try {
      return yield* this.sample(request, session, { start: turn, stop: turn });
    } finally {
      turn();
    }
  }

  private *sample(
    { n, count }: { n: number; count: number },
    session: Session,
    observer?: { start(): void; stop(): void },
  ): Steps<object> {
    const samples = [];
    const waits = process.resourceUsage().voluntaryContextSwitches;
    try {
      for (; samples.length < count; this.calls += n) samples.push(yield* session.sample(n, { observer }));
    } finally {
      if (!observer) this.note("measured", this.ofHooks);
    }
    const waited = process.resourceUsage().voluntaryContextSwitches > waits;
    const complete = this.reached && this.files.every((file) => this.missedIn(file)?.length === 0);
    return { samples, calls: this.calls, waited, complete };
  }

  private note(now: Moment, doubtful?: Set<Mark>): void {
    for (const [mark, moment] of this.coverage.take(now)) {
      if (doubtful?.has(mark)) continue;
      mark.moments.add(moment);
      if (moment === "hook") this.ofHooks.add(mark);
      if (moment === "measured") this.reached = true;
    }
  }

  private newlyRun(path: string): number[] {
    const run = this.marksOf(path).filter((mark) => mark.moments.has("measured") && !this.reported.has(mark));
    for (const mark of run) this.reported.add(mark);
    return run.map(({ line }) => line);
  }

  /** Null if the file may have run as part of a build's output that has no source map. */
  private missedIn({ path, functions, outputs }: FollowedModule): number[] | null {
    const { code, unmapped } = this.coverage;
    const marks = this.marksOf(path);
    const isOutput = (script: string): boolean => outputs.some((output) => script.startsWith(output));
    if (!code.has(path)) return unmapped.some(isOutput) ? null : marks.map(({ line }) => line);
    const lines = [...(code.get(path) ?? [])];
    // A bundler drops a function that nothing calls.
    const isDropped = ({ line }: Mark): boolean =>
      functions.some(([from, to]) => from <= line && line <= to && !lines.some((each) => from <= each && each <= to));
    const isOpen = ({ moments }: Mark): boolean =>
      !moments.has("measured") && (moments.has("hook") || !moments.has("loading"));
    const isMissed = (mark: Mark): boolean => (code.get(path)?.has(mark.line) ? isOpen(mark) : isDropped(mark));
    return marks.filter(isMissed).map(({ line }) => line);
  }

  private marksOf(path: string): Mark[] {
    return this.coverage.marks.get(path) ?? [];
  }
}

/** A count that changes whenever a child process ends, which shows those that were started synchronously. */
function childFaults(): string {
  const stat = existsSync("/proc/self/stat") ? readFileSync("/proc/self/stat", "latin1") : "";
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ")[8] ?? "";
}
