# frozen_string_literal: true

module Duel
  module DSL
    # What +duel+ defines. Hooks and metrics receive it as "the benchmark".
    class RubyBenchmark
      include Spellings::Benchmark

      OPTIONS = {
        **Hooks::NAMES.to_h { |name| [name, Hooks::OPTION] },
        only: Rule.one_of(:count, :timing).or_nil, peak_memory: Rule::FLAG.or_nil, alone: Rule::FLAG.or_nil,
        limit: Rule::LIMIT.or_nil, notice: Rule::LIMIT.or_nil
      }.freeze

      attr_reader :name, :only, :peak_memory, :block, :hooks

      def initialize(name, options, block)
        raise Error, "duel #{name.inspect} needs a block" unless block
        raise Error, "the block of duel #{name.inspect} may take one parameter, the number of iterations" if block.arity > 1

        options = Rule.check_all(OPTIONS, Spellings.benchmark_options(options), "duel")
        @name = name
        @block = block
        @only, @limit, @notice = options.values_at(:only, :limit, :notice)
        @peak_memory = options[:peak_memory] || false
        @alone = options[:alone] || false
        @hooks = Hooks.new(options)
      end

      # Whether the block takes +n+ and loops by itself, in which case it is called once for each sample.
      def loops? = Hooks.takes_argument?(block)

      def to_h = {kind: "ruby", name:, limit: @limit, notice: @notice, only:, peakMemory: peak_memory, alone: @alone}

      def inspect = "#<benchmark #{name.inspect}>"
    end
  end
end
