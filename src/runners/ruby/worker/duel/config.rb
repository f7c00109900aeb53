# frozen_string_literal: true

require_relative "config/settings"

module Duel
  # Holds everything that .duel.rb sets. Each process reads the file again, and runs only the blocks that are meant for
  # it.
  class Config
    autoload :Handle, "#{HOME}/duel/config/handle"
    autoload :Measures, "#{HOME}/duel/config/measures"
    autoload :Plugins, "#{HOME}/duel/config/plugins"

    include Settings
    prepend Spellings::Config

    SCOPES = Rule.one_of(:version, :worker)

    # Marks the blocks of +prepare_defaults+.
    module Defaults; end

    attr_reader :root

    # For Duel's own use: what was given to the hooks, +load+, +in_worker+ and +benchmarks_from+.
    attr_reader :hooks, :loader, :handles, :sources

    def initialize(root: Dir.pwd)
      @root = File.expand_path(root)
      @settings = {}
      @lists = {}
      @hooks = Hooks.new
      @preparations = {version: [], worker: []}
      @handles = []
      @sources = []
      @measures = @plugins = @loader = nil
    end

    # Replaces the require of the library. The block gets the version's root.
    def load(&block)
      @loader = needed(block, :load)
    end

    Hooks::NAMES.each { |name| define_method(name) { |&block| @hooks.add(name, block) } }

    def prepare(scope = nil, &block)
      @preparations[SCOPES.check(scope, "the argument of c.prepare")] << needed(block, :prepare)
      nil
    end

    # Adds a prepare(:version) block that runs before the others. Any later block may replace its variables.
    def prepare_defaults(&block)
      @preparations[:version].unshift(needed(block, :prepare_defaults).dup.extend(Defaults))
      nil
    end

    def preparations(scope) = @preparations.fetch(scope)

    def in_worker(&block) = Handle.new(needed(block, :in_worker)).tap { |handle| @handles << handle }

    # Makes benchmarks of files in some other format. After the benchmark files have loaded, the block gets the absolute
    # path of each match and an object with the methods of a benchmark file. What it defines belongs to that path.
    # With +apart+, each file has workers to itself, and the block also gets a lambda to call after each benchmark that
    # it defines. The block waits in that call while the benchmark is measured.
    def benchmarks_from(globs, apart: false, &block)
      @sources << [Array(Rule::TEXTS.check(globs, "the argument of c.benchmarks_from")).map(&:to_s), needed(block, :benchmarks_from), apart]
      nil
    end

    def metric(subject = nil, **settings, &reader) = measures.add(subject, settings, reader)

    def metrics = @measures ? @measures.metrics : []

    def measure(name, **settings) = measures.change(name.to_s, settings)

    def skip?(name) = @measures ? @measures.skip?(name.to_s) : false

    def use(name, **options) = plugins.use(name, options)

    def measures = @measures ||= Measures.new

    def plugins = @plugins ||= Plugins.new(self)

    # By name, the settings of each metric's measures, and the changes to built-in ones.
    def measure_settings = @measures ? @measures.to_h : {}

    def dsl_modules = @plugins ? @plugins.dsl_modules : []

    # Reads a .duel.rb into this configuration, which becomes Duel.config. Any error names the file and line.
    def read(path)
      Duel.config = self
      Kernel.load(path) if path
      yield if block_given?
      measure_settings
      self
    rescue *FAULTS => error
      raise if error.is_a?(Error) && !path

      raise Error, Backtrace.new(error, root).located(path || root)
    end

    def inspect = "#<Duel::Config #{root}>"

    private

    def needed(block, method) = block || raise(Error, "c.#{method} needs a block")

    def method_missing(name, *)
      raise Error, "there is no setting c.#{name.to_s.chomp("=")}. The settings are #{DEFAULTS.keys.join(", ")}"
    end

    def respond_to_missing?(*) = false
  end
end
