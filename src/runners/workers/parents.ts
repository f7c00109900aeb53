import { otherSide, type Sides } from "../../sides.ts";
import type { Environment } from "../../system/processes.ts";
import { inRandomOrder, type Launched, launchApart, type StartWorker } from "./launch.ts";
import { mayFork, Parent } from "./parent.ts";
import type { Worker } from "./worker.ts";

/**
 * The pairs of one parent have the same hash seed and address layout, whose luck padding does not change. So a parent
 * forks fewer pairs than it takes to confirm a slowdown.
 */
const PAIRS = 4;

/** Variables that the loader and the C library read only as a process starts. */
const READ_AT_START = /^(MALLOC_.*|GLIBC_TUNABLES|(DY)?LD_.*|LANG|LC_.*)$/;

/**
 * Whether two environments start a process in the same way. A twin gets its other variables after the fork.
 * @param own Matches the variables that only a starting interpreter reads.
 */
export function startAlike(one: Environment, other: Environment, own: RegExp): boolean {
  const isReadAtStart = (name: string): boolean => READ_AT_START.test(name) || own.test(name);
  return Object.keys({ ...one, ...other }).every((name) => one[name] === other[name] || !isReadAtStart(name));
}

/** A worker program that can fork. A `Launch` says how to start it for one side. */
export interface ForkingProgram<Launch> {
  starter(launch: Launch): StartWorker;
  /** Whether a process that was started for one can serve the other too. */
  canBeTwins(one: Launch, other: Launch): boolean;
}

/** The processes that one comparison's twins are forked from. */
export class Parents<Launch> {
  private readonly all: { launch: Launch; parent: Parent }[] = [];
  private isStopped = false;

  constructor(private readonly program: ForkingProgram<Launch>) {}

  /** Starts a worker for each side. If one interpreter can serve both, they are twins: forks of one process. */
  launch(launches: Sides<Launch>): Launched<Sides<Worker>> {
    const { canBeTwins, starter } = this.program;
    return inRandomOrder((first) => {
      const [one, other] = [launches[first], launches[otherSide(first)]];
      return mayFork() && canBeTwins(one, other)
        ? this.parentFor(one).fork()
        : launchApart(starter(one), starter(other));
    });
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all(this.all.splice(0).map(({ parent }) => parent.stop()));
  }

  private parentFor(launch: Launch): Parent {
    const found = this.all.find((it) => it.parent.canFork && this.program.canBeTwins(it.launch, launch));
    if (found) return found.parent;
    // A pair that was already starting at the stop gets a parent that ends with it.
    const parent = new Parent(this.program.starter(launch), this.isStopped ? 1 : PAIRS);
    this.all.push({ launch, parent });
    return parent;
  }
}
