import type { Progress } from "../progress.ts";
import type { Settings } from "../settings/settings.ts";
import type { Environment } from "../system/processes.ts";
import type { LocalFiles } from "../trees/local-files.ts";
import type { Repository } from "../trees/repository.ts";
import type { Location } from "../trees/version.ts";

/** The part of a run that installing and building need. */
export interface BuildContext {
  settings: Settings;
  front: BuildServices;
  /** The folder `tmp/duel`. */
  state: string;
  candidate: Location;
  repository: Repository;
  localFiles: LocalFiles;
  /** The `performance.now()` at which the time limit is reached. */
  deadline: number;
}

/** What the command or the Action provides for installing and building. */
export interface BuildServices {
  /** The environment that builds, prepare blocks and benchmarks inherit. */
  env: Environment;
  progress: Progress;
  /** Variables for git alone, such as credentials. */
  gitEnv?: Environment;
  /** Shell commands whose text may hold a secret, and so must not be in the result. */
  confidential?: string[];
  cache?: Cache;
  /** Folders of each tree, such as `target`, to keep in the cache. */
  cachePaths?: string[];
  /** The state folder to install gems in, for a run in a copy that will be thrown away. */
  installsIn?: string;
}

/** Keeps folders from one run to the next where the disk does not. Neither method throws. */
export interface Cache {
  /** Whether exactly `key` was restored. After a miss the paths may hold part of an entry. */
  restore(paths: string[], key: string): Promise<boolean>;
  save(paths: string[], key: string): Promise<void>;
}
