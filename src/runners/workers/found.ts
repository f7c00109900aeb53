import type { Definition } from "../definition.ts";
import type { Found } from "../runner.ts";
import { unloadedFiles } from "../unloaded.ts";
import type { Loaded } from "./protocol.ts";

type Described = Pick<Loaded, "suite" | "failures">;

/** What the sides' workers said of the suite as they loaded it. */
export function foundIn(kind: Definition["kind"], candidate: Described | undefined, baseline?: Described): Found {
  return {
    defined: { baseline: baseline?.suite?.benchmarks ?? [], candidate: candidate?.suite?.benchmarks ?? [] },
    unloaded: unloadedFiles(kind, candidate?.failures, baseline?.failures),
    configured: candidate?.suite?.measures ?? {},
  };
}
