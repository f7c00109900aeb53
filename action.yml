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
# Inputs with no default here take their value from .duel.rb. See docs/action.md.

name: Duel
description: Benchmarks a pull request beside its baseline, and fails only if it is really slower.
branding:
  icon: activity
  color: purple

inputs:
  token:
    description: Fetches history, reads the pull request and writes the comment. Builds and benchmarks never get it.
    default: ${{ github.token }}
  working-directory:
    description: The project's folder, in a monorepo.
  base:
    description: A ref, a folder or `last-release`, in place of the event's baseline.
  force:
    description: "`true` compares even when nothing changed that a benchmark could meet."
  filter:
    description: A regular expression. Only benchmarks whose names match it run.
  shard:
    description: "`K/N` runs the Kth of N parts of the suite. A later job merges them with `results`."
  limit:
    description: The ratio above which a timing is a regression. 1.05 unless set.
  notice:
    description: The ratio above which a timing is reported, though it passes. 1.02 unless set, and higher under a wider limit.
  strict:
    description: "`true` narrows the default limits, so that 2% of CPU time or one more object fails."
  confidence:
    description: The confidence of each interval. 0.99 unless set.
  timeout:
    description: Seconds that a worker may take to load or answer. 60 unless set.
  time-limit:
    description: Seconds for the whole run. 7200 unless set.
  jobs:
    description: How many pairs of workers run at once.
  warm:
    description: The most seconds that a worker spends warming up.
  ruby:
    description: A version such as `3.4`, the path of an interpreter, or `version-file` for each side's own.
  config:
    description: A file to read in place of .duel.rb.
  build:
    description: A shell command that builds each version.
  scripts:
    description: Globs of benchmark-ips scripts to run as benchmarks, one a line.
  watch:
    description: Paths whose change always calls for a comparison, one a line.
  ignore:
    description: Paths whose change calls for no comparison unless a benchmark opens them, one a line.
  gemfile:
    description: A Gemfile to use in place of the project's own.
  commands:
    description: Process benchmarks in any language, one `NAME=SHELL COMMAND` a line.
  comment:
    description: When to post a comment. `changes` (unless set), `failures`, `results`, `always` or `never`.
  comment-key:
    description: Names the comment that this step keeps. Unless set, each step of each job and matrix leg has its own.
  fail-on:
    description: Where a regression fails the step. `every-run` (unless set), `pull-requests` or `never`.
  accept-label:
    description: "The label that accepts a pull request's regressions. `duel: accept` unless set."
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
  result-file:
    description: The path of the result, as JSON.
  markdown-file:
    description: The path of the job summary, as Markdown.
  comment-url:
    description: The comment's address, if one was written.

runs:
  using: node24
  main: dist/index.js
  post: dist/index.js
