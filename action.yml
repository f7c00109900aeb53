# A whole workflow, for a project that has benchmarks:
#
#   on: pull_request
#   permissions: { contents: read, pull-requests: write }
#   jobs:
#     duel:
#       runs-on: ubuntu-latest
#       steps:
#         - uses: actions/checkout@v7
#         - uses: duel/action@v1
#
# Inputs with no default here take their value from .duel.toml or .duel.rb. See docs/action.md.

name: Duel
description: Benchmarks a pull request beside its baseline, and fails only if it is really slower.
branding:
  icon: activity
  color: purple

inputs:
  token:
    description: >-
      Fetches history, reads the pull request and writes the comment. It is kept out of the environment of builds and
      benchmarks. They can still read the copy that actions/checkout keeps, unless that has `persist-credentials: false`.
    default: ${{ github.token }}
  working-directory:
    description: The project's folder. The default is the current directory.
  base:
    description: The baseline, as a ref, a folder or last-release. The default is the commit that the change started from.
  force:
    description: Set it to true to compare even if nothing changed that could affect a benchmark.
  filter:
    description: A regular expression that the names of the benchmarks to run must match.
  shard:
    description: K/N, to run only the Kth of N even parts of the suite.
  limit:
    description: The ratio above which a timing is a regression. The default is 1.05.
  notice:
    description: The ratio above which a timing is reported, though it passes. The default is 1.02.
  strict:
    description: Set it to true to narrow the default limits, so that 2% of CPU time or one more object fails.
  confidence:
    description: The confidence of each interval. The default is 0.99.
  timeout:
    description: The seconds that a worker may take to load or answer. The default is 60.
  time-limit:
    description: The seconds that the whole run may take. The default is 7200.
  jobs:
    description: How many pairs of workers run at once. The default is one for each core, up to 4.
  warm:
    description: The most seconds that a worker spends warming up. The default is 10.
  ruby:
    description: The Ruby to run, as a path, a version such as 3.4, or version-file for each side's own.
  config:
    description: A file to read in place of .duel.rb, or of .duel.toml if its name ends in .toml.
  build:
    description: A shell command that builds each version. The default is rake compile, for a gem with an extension.
  runners:
    description: "Languages whose usual benchmark files run: node, go or python, one a line. The default is all, if there are no Ruby benchmarks and no commands."
  scripts:
    description: Globs of scripts to run as benchmarks, such as those for benchmark-ips or tinybench, one a line.
  tests:
    description: Globs of a Rails application's request specs or integration tests to run as benchmarks, one a line.
  watch:
    description: Paths whose changes always call for a comparison, one a line.
  ignore:
    description: Paths whose changes call for no comparison unless a benchmark opens them, one a line.
  gemfile:
    description: A Gemfile to use in place of the project's own.
  commands:
    description: Shell commands to benchmark, in any language, as NAME=SHELL COMMAND, one a line.
  comment:
    description: "When to post a comment: changes, failures, results, always or never. The default is changes."
  comment-key:
    description: Names the comment that this step keeps. Unless set, each step of each job and matrix leg has its own.
  fail-on:
    description: "Where a regression fails the step: every-run, pull-requests or never. The default is every-run."
  accept-label:
    description: "The label that accepts a pull request's regressions. The default is duel: accept."
  history:
    description: Set it to true to record each push to the main branch in git notes, and report drift.
  html:
    description: Whether a run with a finding uploads an HTML report, with flame graphs and the diff, as an artifact.
    default: "true"
  cache:
    description: Whether baseline builds, bundles and `cached` folders are kept between runs.
    default: "true"
  cache-paths:
    description: More folders of each tree to keep between runs, such as `target`, one a line.
  results:
    description: Globs of result files or trial files, one a line. The step then reports them and measures nothing.
  matrix:
    description: Tells the legs of a matrix apart. Leave it unset.
    default: ${{ toJSON(matrix) }}

outputs:
  status:
    description: "`passed`, `failed`, `nothing_to_compare` or `error`."
  regressions:
    description: How many regressions were found and not accepted.
  noticed:
    description: How many benchmarks grew enough to be noticed, but not to fail. Growth across the board counts as one.
  drifted:
    description: How many benchmarks this push showed to have drifted to their limits. It needs `history`.
  reached:
    description: "Whether a compared benchmark ran a changed line: `true` or `false`. Empty if Duel cannot tell, or the change has no line to run."
  result-file:
    description: The path of the result, as JSON.
  markdown-file:
    description: The path of the job summary, as Markdown.
  html-file:
    description: The path of the HTML report, if there is a finding.
  html-url:
    description: The HTML report's address, if it was uploaded.
  comment-url:
    description: The comment's address, if one was written.

runs:
  using: node24
  main: dist/index.js
  post: dist/index.js
