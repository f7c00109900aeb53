import { availableParallelism } from "node:os";
import type * as z from "zod";
import { LANGUAGES } from "./languages.ts";
import * as rules from "./values.ts";

/** Where a user can give a setting. One that has a flag or an input also has a `DUEL_<NAME>` variable. */
export type Source = "flag" | "input" | "toml" | "ruby";

/** All that Duel knows about one setting. */
export interface Setting {
  sources: readonly Source[];
  /** What a value must be. For a list, this is the rule of each item. */
  rule: z.ZodType;
  /** A phrase that says what the value is, or for a switch what turning it on does. */
  help: string;
  /** What the flag's value is called in `--help`. A flag without one is a switch. */
  value?: string;
  /** The value when nobody gives one. */
  default?: unknown;
  /** The default to show users, where the real one depends on the benchmark and so is chosen later. */
  usual?: unknown;
  /** What happens when nobody gives a value, where that is easier to say in words. */
  unset?: string;
  /** Makes the setting a list. A list that is given either replaces the default or adds to it. */
  list?: "replaces" | "adds";
  /** Whether a list's items are single words, so that commas and spaces divide them as line breaks do. */
  words?: true;
  /** Whether a file can turn the setting off, with `nil` in Ruby or `false` in TOML. Its value is then null. */
  canBeOff?: true;
  /** The flag's name and the setting's other names, where they are not simply its key written with dashes. */
  flag?: string;
  name?: string;
}

const EVERYWHERE = ["flag", "input", "toml", "ruby"] as const;
const NOT_IN_RUBY = ["flag", "input", "toml"] as const;
const FILES = ["toml", "ruby"] as const;
/** These describe one run. A pull request can edit the files, and must not choose what it is compared with. */
const ONE_RUN = ["flag", "input"] as const;

/**
 * Every setting. Flags, inputs, variables, `.duel.toml` and `.duel.rb` are all read by this table.
 * After a change here, `npx vitest run __tests__/settings/table.test.ts -u` writes Ruby's copy of the defaults again.
 */
export const SETTINGS = {
  // What to compare.
  project: {
    sources: ONE_RUN,
    flag: "candidate",
    name: "working-directory",
    rule: rules.text,
    value: "dir",
    help: "the project's folder",
    unset: "the current directory",
  },
  config: {
    sources: ONE_RUN,
    rule: rules.text,
    value: "file",
    help: "a file to read in place of .duel.rb, or of .duel.toml if its name ends in .toml",
  },
  base: {
    sources: ONE_RUN,
    rule: rules.text,
    value: "ref|dir|last-release",
    help: "the baseline, as a ref, a folder or last-release",
    unset: "the commit that the change started from",
  },
  force: {
    sources: NOT_IN_RUBY,
    rule: rules.flag,
    default: false,
    help: "compare even if nothing changed that could affect a benchmark",
  },
  watch: {
    sources: EVERYWHERE,
    rule: rules.text,
    list: "adds",
    default: ["lib", "ext"],
    value: "path",
    help: "paths whose changes always call for a comparison",
  },
  ignore: {
    sources: EVERYWHERE,
    rule: rules.text,
    list: "adds",
    default: [],
    value: "path",
    help: "paths whose changes call for no comparison unless a benchmark opens them",
  },
  mainBranch: { sources: FILES, rule: rules.text, help: "the branch that the default baseline is on" },
  releaseTags: {
    sources: FILES,
    rule: rules.text,
    list: "replaces",
    default: ["v*"],
    help: "globs of the tags that last-release chooses from",
  },

  // Which benchmarks run. Globs are relative to the project.
  benchmarks: {
    sources: FILES,
    rule: rules.text,
    list: "replaces",
    default: ["duel/**/*_duel.rb"],
    help: "globs of the benchmark files",
  },
  runners: {
    sources: NOT_IN_RUBY,
    rule: rules.choice(...LANGUAGES),
    list: "replaces",
    words: true,
    default: [],
    value: "language",
    help: "languages whose usual benchmark files run: node, go or python",
    unset: "all, if there are no Ruby benchmarks and no commands",
  },
  scripts: {
    sources: NOT_IN_RUBY,
    rule: rules.text,
    list: "replaces",
    default: [],
    value: "glob",
    help: "globs of scripts to run as benchmarks, such as those for benchmark-ips or tinybench",
  },
  tests: {
    sources: EVERYWHERE,
    rule: rules.text,
    list: "replaces",
    default: [],
    value: "glob",
    help: "globs of a Rails application's request specs or integration tests to run as benchmarks",
  },
  commands: {
    sources: NOT_IN_RUBY,
    flag: "command",
    rule: rules.namedCommand,
    list: "replaces",
    default: [],
    value: "name=command",
    help: "shell commands to benchmark, in any language, as NAME=SHELL COMMAND",
  },
  filter: {
    sources: NOT_IN_RUBY,
    rule: rules.pattern,
    value: "regexp",
    help: "a regular expression that the names of the benchmarks to run must match",
  },
  shard: {
    sources: ONE_RUN,
    rule: rules.shard,
    value: "k/n",
    help: "K/N, to run only the Kth of N even parts of the suite",
  },

  // How each version is prepared.
  ruby: {
    sources: EVERYWHERE,
    rule: rules.ruby,
    value: "path|version-file",
    help: "the Ruby to run, as a path, a version such as 3.4, or version-file for each side's own",
  },
  gemfile: {
    sources: NOT_IN_RUBY,
    rule: rules.text,
    value: "file",
    help: "a Gemfile to use in place of the project's own",
  },
  sharedBundle: {
    sources: FILES,
    rule: rules.flag,
    usual: false,
    help: "give the baseline the candidate's Gemfile and lockfile",
  },
  build: {
    sources: EVERYWHERE,
    rule: rules.text,
    canBeOff: true,
    value: "command",
    help: "a shell command that builds each version",
    unset: "rake compile, for a gem with an extension",
  },
  library: {
    sources: FILES,
    rule: rules.text,
    canBeOff: true,
    help: "what Ruby workers require before the benchmarks",
    unset: "the name in the gemspec",
  },
  copy: {
    sources: FILES,
    rule: rules.text,
    list: "replaces",
    default: [],
    help: "files that git ignores and the baseline needs",
  },
  timeout: {
    sources: EVERYWHERE,
    rule: rules.seconds,
    default: 60,
    value: "seconds",
    help: "the seconds that a worker may take to load or answer",
  },

  // How benchmarks are measured and judged.
  limit: {
    sources: EVERYWHERE,
    rule: rules.ratio,
    usual: 1.05,
    value: "ratio",
    help: "the ratio above which a timing is a regression",
  },
  notice: {
    sources: EVERYWHERE,
    rule: rules.ratio,
    usual: 1.02,
    value: "ratio",
    help: "the ratio above which a timing is reported, though it passes",
  },
  strict: {
    sources: EVERYWHERE,
    rule: rules.flag,
    default: false,
    help: "narrow the default limits, so that 2% of CPU time or one more object fails",
  },
  confidence: {
    sources: EVERYWHERE,
    rule: rules.confidence,
    default: 0.99,
    value: "level",
    help: "the confidence of each interval",
  },
  timeLimit: {
    sources: EVERYWHERE,
    rule: rules.seconds,
    default: 7200,
    value: "seconds",
    help: "the seconds that the whole run may take",
  },
  jobs: {
    sources: EVERYWHERE,
    rule: rules.count(256),
    default: Math.min(availableParallelism(), 4),
    value: "n",
    help: "how many pairs of workers run at once",
    unset: "one for each core, up to 4",
  },
  processes: {
    sources: ["flag", ...FILES],
    rule: rules.count(1000),
    default: 1,
    value: "n",
    help: "the fewest pairs of workers behind a verdict",
  },
  warm: {
    sources: EVERYWHERE,
    rule: rules.secondsOrNone,
    default: 10,
    value: "seconds",
    help: "the most seconds that a worker spends warming up",
  },
  causes: {
    sources: ["flag", "toml"],
    rule: rules.secondsOrNone,
    // This leaves time to compare the profiles and still finish within a second.
    usual: 0.7,
    unset: "0.7, or more for long iterations",
    value: "seconds",
    help: "the most seconds spent looking for a regression's causes",
  },

  // What the Action does with the result.
  comment: {
    sources: ["input", ...FILES],
    rule: rules.choice("changes", "failures", "results", "always", "never"),
    default: "changes",
    help: "when to post a comment: changes, failures, results, always or never",
  },
  failOn: {
    sources: ["input", ...FILES],
    rule: rules.choice("every-run", "pull-requests", "never"),
    default: "every-run",
    help: "where a regression fails the step: every-run, pull-requests or never",
  },
  acceptLabel: {
    sources: ["input", ...FILES],
    rule: rules.text,
    canBeOff: true,
    default: "duel: accept",
    help: "the label that accepts a pull request's regressions",
  },
  pushBase: {
    sources: FILES,
    rule: rules.choice("before", "last-passed"),
    default: "before",
    help: "the baseline of a push: before or last-passed",
  },
  history: {
    sources: ["input", ...FILES],
    rule: rules.flag,
    default: false,
    help: "record each push to the main branch in git notes, and report drift",
  },
} satisfies Record<string, Setting>;

export type Key = keyof typeof SETTINGS;

export const KEYS = Object.keys(SETTINGS) as Key[];

export function settingOf(key: Key): Setting {
  return SETTINGS[key];
}

/** The settings that can be given in any of these places. */
export function keysIn(...sources: Source[]): Key[] {
  return KEYS.filter((key) => sources.some((source) => settingOf(key).sources.includes(source)));
}

/** What a setting is called in one place. For example, `timeLimit` is `time_limit` in Ruby and `time-limit` elsewhere. */
export function nameIn(source: Source, key: Key): string {
  const { flag, name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`) } = settingOf(key);
  if (source === "flag") return flag ?? name;
  return source === "ruby" ? name.replaceAll("-", "_") : name;
}

/** The default as help shows it, or undefined for a switch, a list or a setting that has none. */
export function shownDefault(key: Key): string | undefined {
  const setting = settingOf(key);
  const shown = setting.unset ?? setting.usual ?? setting.default;
  return typeof shown === "string" || typeof shown === "number" ? String(shown) : undefined;
}
