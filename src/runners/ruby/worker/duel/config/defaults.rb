# frozen_string_literal: true

# Generated from src/settings/table.ts by: npx vitest run __tests__/settings/table.test.ts -u

module Duel
  class Config
    DEFAULTS = {
      watch: ["lib", "ext"].freeze,
      ignore: [].freeze,
      main_branch: nil,
      release_tags: ["v*"].freeze,
      benchmarks: ["duel/**/*_duel.rb"].freeze,
      tests: [].freeze,
      ruby: nil,
      shared_bundle: false,
      build: nil,
      library: nil,
      copy: [].freeze,
      timeout: 60,
      limit: 1.05,
      notice: 1.02,
      strict: false,
      confidence: 0.99,
      time_limit: 7200,
      jobs: nil,
      processes: 1,
      warm: 10,
      comment: :changes,
      fail_on: :every_run,
      accept_label: "duel: accept",
      push_base: :before,
      history: false
    }.freeze
  end
end
