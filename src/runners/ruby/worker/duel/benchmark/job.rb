# frozen_string_literal: true

module Duel
  module Benchmark
    # The +x+ of a Benchmark.ips block, which collects the reports. Its settings can be set and read, but have no
    # effect.
    class Job
      SETTINGS = {time: 5, warmup: 2, iterations: 1, stats: :sd, confidence: 95, quiet: false, suite: nil, hold: nil}.freeze

      # One report. +action+ takes the number of iterations if it +loops+.
      class Entry
        attr_reader :label, :action, :place

        def initialize(label, action, place)
          @label = label
          @place = place
          @action = action.is_a?(String) ? compile(action, place) : action
          raise ArgumentError, "the report #{label.inspect} needs a block, a String of code, or something to call" unless @action.respond_to?(:call)

          @loops = @action.respond_to?(:arity) && @action.arity.positive?
        end

        # The block for +duel+.
        def work
          action = @action
          @loops ? proc { |n| action.call(n) } : proc { action.call }
        end

        def call_times(n) = @loops ? @action.call(n) : n.times { @action.call }

        # An error is ignored here, so that the other reports still load. It is reported when this benchmark is
        # measured.
        def try(n)
          call_times(n)
        rescue *FAULTS
          nil
        end

        private

        # The code is compiled at the top level, so that its constants are not looked up in Duel.
        def compile(code, place)
          source = "Class.new { def call(__n); __i = 0; while __i < __n; #{code}\n__i += 1; end; end }"
          TOPLEVEL_BINDING.eval(source, place.path, place.lineno).new.method(:call)
        end
      end

      attr_reader :list
      attr_accessor(*SETTINGS.keys)

      def initialize
        @list = []
        config(SETTINGS)
      end

      def config(settings)
        settings.slice(*SETTINGS.keys).compact.each { |name, value| public_send(:"#{name}=", value) }
      end

      def report(label = "", code = nil, &block)
        raise ArgumentError, "the report #{label.inspect} has both a block and code" if code && block

        @list << Entry.new(label, code || block, caller_locations(1, 1).first)
        self
      end
      alias_method :item, :report

      %i[compare! hold! save! json!].each { |name| define_method(name) { |*, **| nil } }
      # Scripts wrap these, to add to what the gem prints. Duel never calls them.
      %i[run run_warmup run_benchmark run_comparison generate_json create_report].each { |name| define_method(name) { |*| nil } }
      %i[compare? hold? json? run_single?].each { |name| define_method(name) { false } }
    end
  end
end
