import type { Front } from "../run/front.ts";
import type { Settings } from "../settings/settings.ts";
import type { Side } from "../sides.ts";
import type { Environment } from "../system/processes.ts";
import type { Location } from "../trees/environment.ts";

/** What every step of preparing a version has to hand. */
export interface BuildContext {
  settings: Settings;
  front: Front;
  /** The folder `tmp/duel`. */
  state: string;
  candidate: Location;
  /** The `performance.now()` at which the time limit is reached. */
  deadline: number;
}

/** One side, as far as it has been prepared. */
export interface Site extends Location {
  side: Side;
  env: Environment;
}
