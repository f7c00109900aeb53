# frozen_string_literal: true

require_relative "session/state"
require_relative "session/context"
require_relative "session/stopwatch"
require_relative "session/run"
require_relative "session/loader"

module Duel
  # One version of the project, loaded into this process and ready to be sampled.
  class Session
    autoload :Apart, "#{HOME}/duel/session/apart"
    autoload :Around, "#{HOME}/duel/session/around"

    # The version's library did not load. The reason is the +cause+.
    class LibraryError < Failed; end

    # +files+ and +scripts+ are relative to +root+. +plugins+ are the folders in which the host found or put them.
    # +settings+ are those of .duel.toml that a worker needs, by name. The block runs between the library and the
    # benchmark files.
    def self.load(root:, config: nil, settings: {}, files: [], scripts: [], plugins: nil, &loaded)
      Loader.arrange_load_path(root, plugins || [])
      configuration = Config.new(root:)
      configuration.plugins.override(:benchmark, {scripts:}) if scripts.any?
      configuration.read(config) { configuration.use(:benchmark) if scripts.any? }
      settings.each { |name, value| configuration.public_send(:"#{name}=", value) }
      new(configuration, Loader.new(configuration, files).tap { |loader| loader.load(&loaded) })
    end

    def initialize(config, loader)
      @config = config
      @loader = loader
      @catalog = loader.catalog
      @catalog.entries.each { |entry| check(entry) }
      @state = open_state
    end

    def definitions
      @catalog.entries.map { |entry| definition(entry) } +
        @loader.apart.values.flat_map { |file| file.list { |entry| definition(entry.tap { check(entry) }).merge(apart: true) } }
    end

    # By name, the settings of the metrics' measures, and the changes to built-in ones.
    def measures = @config.measure_settings

    # The benchmark files that raised as they loaded, each a Hash with +file+ and +error+.
    def failures = @loader.failures

    def open(name, file = nil)
      @loader.apart[file]&.reach(name)
      entry = @catalog[name]
      raise Failed, "this version defines no benchmark named #{name.inspect}" unless entry&.benchmark.is_a?(DSL::RubyBenchmark)

      Duel.outcome = Duel.response = nil
      Run.new(entry.benchmark, @config, @catalog.hooks_of(entry), @state.panel).tap(&:open)
    end

    def close = Duel.finish([*@loader.apart.values, @state].map { |part| part.method(:close) })

    private

    def definition(entry) = {**entry.benchmark.to_h, file: @catalog.file_of(entry.path), line: entry.line}

    def check(entry)
      Run.check(entry.benchmark, @config.hooks, @catalog.hooks_of(entry)) if entry.benchmark.is_a?(DSL::RubyBenchmark)
    rescue Error => error
      raise Error, "#{@catalog.place(entry)}: #{error.message}"
    end

    def open_state
      State.new(@config).tap(&:open)
    rescue *FAULTS => error
      raise Failed, "an in_worker block or a metric failed as the worker started: #{Duel.describe(error)}"
    end
  end
end
