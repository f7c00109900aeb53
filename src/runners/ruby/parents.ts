import { otherSide, type Sides } from "../../sides.ts";
import { canBeTwins, inRandomOrder, type Launch, type Launched, launchApart } from "./launch.ts";
import { Parent } from "./parent.ts";
import type { Worker } from "./worker-process.ts";

/**
 * The pairs of one parent have the same hash seed and address layout, whose luck padding does not change. So a parent
 * forks fewer pairs than it takes to confirm a slowdown.
 */
const PAIRS = 4;

/** The processes that one comparison's twins are forked from. */
export class Parents {
  private readonly all: Parent[] = [];
  private isStopped = false;

  /** Starts a worker for each side. If one Ruby can serve both, they are twins: forks of one process. */
  launch(launches: Sides<Launch>): Launched<Sides<Worker>> {
    return inRandomOrder((first) => {
      const [one, other] = [launches[first], launches[otherSide(first)]];
      return canBeTwins(one, other) ? this.parentFor(one).fork() : launchApart(one, other);
    });
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all(this.all.splice(0).map((parent) => parent.stop()));
  }

  private parentFor(launch: Launch): Parent {
    const fits = ({ launch: own, canFork }: Parent): boolean =>
      canFork &&
      own.rubygems === launch.rubygems &&
      own.steadyMalloc === launch.steadyMalloc &&
      own.hurried === launch.hurried &&
      canBeTwins(own, launch);
    const found = this.all.find(fits);
    if (found) return found;
    // A pair that was already starting at the stop gets a parent that ends with it.
    const parent = new Parent(launch, this.isStopped ? 1 : PAIRS);
    this.all.push(parent);
    return parent;
  }
}
