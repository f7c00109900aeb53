name: Duel

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
    paths: [dist/**, src/**, __benchmarks__/**, package-lock.json, .github/workflows/duel.yml]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  speed:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: "4.0"
      - uses: ./
        with:
          # A whole comparison stops when it is sure, so its length varies more than most commands' does.
          limit: 1.1
          commands: |
            start=node dist/cli.js --version
            list=node dist/cli.js list --candidate examples/before
            nothing to compare=node dist/cli.js --candidate examples/before --base examples/before
            pass=node dist/cli.js --candidate examples/before --base examples/before --force --jobs 1

  # Runs the vitest benchmarks in __benchmarks__.
  functions:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./
