# frozen_string_literal: true

module Duel
  class Session
    # The +self+ of a benchmark's block, helpers and hooks. Its own methods are named so that they cannot clash with the
    # user's.
    class Context
      include DSL

      # Compiled anew for each benchmark, so that no call site is shared and a JIT sees one target.
      LOOP_LINE = __LINE__ + 2
      LOOP = <<~RUBY
        def __duel_loop(n)
          i = 0
          while i < n
            __duel_call
            i += 1
          end
        end
      RUBY

      # Returns an instance of a new class. Singleton methods would be simpler, but under YJIT they distort timings
      # severalfold.
      def self.for(benchmark, modules, stopwatch)
        own = Class.new(self)
        modules.each { |dsl| own.include(dsl) }
        if benchmark.loops?
          own.define_method(:__duel_loop, &benchmark.block)
        else
          own.define_method(:__duel_call, &benchmark.block)
          own.class_eval(LOOP, __FILE__, LOOP_LINE)
        end
        own.new(benchmark.name, stopwatch)
      end

      # +block+ as a Method of +context+, which unlike instance_exec can be called without allocating.
      def self.bind(context, block)
        own = Kernel.instance_method(:class).bind_call(context)
        own.instance_method(own.define_method(:"__duel_hook_#{own.instance_methods(false).size}", &block)).bind(context)
      end

      def initialize(name, stopwatch)
        @__duel_name = name
        @__duel_stopwatch = stopwatch
        @__duel_first = true
      end

      def once(&)
        untimed(&) if @__duel_first
      end

      def untimed(&)
        raise Error, "once and untimed need a block" unless block_given?

        @__duel_stopwatch.untimed(&)
      end

      def __duel_first_call_done = @__duel_first = false

      def inspect = "#<benchmark #{@__duel_name.inspect}>"
    end
  end
end
