/** The rules of one run, after flags or inputs, variables, `.duel.rb` and the defaults have had their say. */
export interface Settings {
  /** The candidate's folder, absolute and with links resolved. */
  project: string;
  /** A ref, a folder or `last-release`. */
  base?: string;
  force: boolean;
  filter?: RegExp;
  /** The `index`th of `count` parts, from 1. */
  shard?: { index: number; count: number };

  /** Undefined unless the user chose one, as the default depends on the kind of benchmark. */
  limit?: number;
  /** The ratio above which a timing is reported, though it passes. Undefined unless the user chose one. */
  notice?: number;
  /** Whether the limits that the user did not set are the narrow ones. */
  strict: boolean;
  confidence: number;
  /** Seconds, as are `timeLimit`, `warm` and `causes`. */
  timeout: number;
  timeLimit: number;
  warm: number;
  /** For profiling each regression. */
  causes: number;
  /** Pairs at once. */
  jobs: number;
  /** The fewest pairs behind a verdict. */
  processes: number;

  /** A path, a version such as `3.4`, `version-file`, or a function from a version's root to a path. */
  ruby?: string | ((root: string) => Promise<string>);
  /** The absolute path of `.duel.rb` or its stand-in, if there is one. */
  config?: string;
  /** A shell command; null for none; undefined for the default, which depends on each tree. */
  build?: string | null;
  gemfile?: string;
  /** Whether the baseline gets the candidate's Gemfile and lockfile. */
  sharedBundle?: boolean;

  /** Globs and paths, relative to the project. */
  benchmarks: string[];
  scripts: string[];
  watch: string[];
  ignore: string[];
  copy: string[];
  commands: { name: string; command: string }[];

  mainBranch?: string;
  releaseTags: string[];

  comment: "changes" | "failures" | "results" | "always" | "never";
  failOn: "every-run" | "pull-requests" | "never";
  /** Null turns the label off. */
  acceptLabel: string | null;
  pushBase: "before" | "last-passed";
}
