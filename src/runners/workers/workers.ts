import type { ChangedSource } from "../../reach/changed-code.ts";
import type { Definition } from "../definition.ts";
import type { Unloaded } from "./lone-worker.ts";
import type { LoadedPair, PairPurpose } from "./pair-loader.ts";

/** How to start one language's workers for a comparison. They speak the protocol of `protocol.ts`. */
export interface Workers {
  kind: Definition["kind"];
  /** Whether the suite has anything for them to load. */
  isNeeded: boolean;
  /** A pair whose candidate has loaded. If its baseline has not, every benchmark fails there with the reason. */
  startPair(purpose: PairPurpose): Promise<LoadedPair>;
  /** A worker of the candidate, with no partner. */
  launchLone(): Promise<Unloaded>;
  /** Left out where lines cannot be followed. */
  tracing?: Tracing;
  /** Ends the processes that pairs are forked from. Each pair is stopped by whoever started it. */
  stop?(): Promise<void>;
}

export interface FollowableFiles {
  canFollow(source: ChangedSource): boolean;
  /** What else the worker is told of a file that it is to follow. */
  detailsOf?(source: ChangedSource): object;
}

export interface Tracing extends FollowableFiles {
  /** A worker of the candidate that answers the steps of `reach/protocol.ts`. */
  launch(): Promise<Unloaded>;
}
