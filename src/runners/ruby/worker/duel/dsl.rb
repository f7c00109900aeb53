# frozen_string_literal: true

require_relative "rule"
require_relative "hooks"
require_relative "dsl/ruby_benchmark"
require_relative "dsl/catalog"

module Duel
  # The methods of a benchmark file.
  module DSL
    autoload :LoadBenchmark, "#{HOME}/duel/dsl/load_benchmark"
    autoload :ProcessBenchmark, "#{HOME}/duel/dsl/process_benchmark"

    def duel(name = nil, **options, &block)
      Catalog.open_for(:duel).add(RubyBenchmark.new(Catalog.name_of(name), options, block))
    end

    def duel_process(name = nil, *command, **options, &block)
      raise Error, "duel_process takes no block. Give it a command, or Ruby as code:" if block

      Catalog.open_for(:duel_process).add(ProcessBenchmark.new(Catalog.name_of(name), command, options))
    end

    def duel_load(name = nil, request = nil, **options, &block)
      raise Error, "duel_load takes no block" if block

      catalog = Catalog.open_for(:duel_load)
      LoadBenchmark.each_concurrency(Catalog.name_of(name), request, options) { |benchmark| catalog.add(benchmark) }
    end

    Hooks::NAMES.each do |name|
      define_method(name) { |&block| Catalog.open_for(name).add_hook(name, block) }
    end

    def once = raise(Error, "once works only inside a benchmark")

    def untimed = raise(Error, "untimed works only inside a benchmark")
  end
end
