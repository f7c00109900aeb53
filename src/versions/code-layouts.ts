import type { Comparison } from "../engine/comparison.ts";
import type { Sides } from "../sides.ts";
import { isNativeSource } from "./native.ts";
import type { Provisioned } from "./provision.ts";
import type { Workshop } from "./workshop.ts";

/** `Comparison.freshLayout`, for a change to these paths. */
export function layoutBuilder(
  changed: string[],
  _versions: Sides<Provisioned>,
  _cleanTrees: Comparison["cleanTrees"],
  _workshop: Workshop,
): Comparison["freshLayout"] {
  return changed.some(isNativeSource) ? async () => undefined : undefined;
}
