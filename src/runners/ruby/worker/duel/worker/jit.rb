# frozen_string_literal: true

module Duel
  module Worker
    # Starts and watches YJIT or ZJIT. See src/runners/ruby/jit.ts for why one may be postponed.
    module Jit
      BUILT_IN = %w[YJIT ZJIT].select { |name| defined?(RubyVM) && RubyVM.const_defined?(name, false) }.to_h { |name| [name, RubyVM.const_get(name)] }

      # The default of both. YJIT raises it in an application with very many instruction sequences.
      THRESHOLD = 30
      LARGE_THRESHOLD = 120
      LARGE_APPLICATION = 40_000

      @postponed = BUILT_IN[ENV["DUEL_JIT_POSTPONED"]]
      @running = BUILT_IN.values.find(&:enabled?)
      @thresholds = BUILT_IN.to_h { |name, jit| [jit, ENV["DUEL_#{name}_THRESHOLD"]&.to_i] }

      # What the project's code sees of a JIT.
      module Watched
        # Code that asks must get the answer that it would get in production.
        def enabled?
          Jit.start
          super
        end

        def enable(**options) = super.tap { |started| Jit.started(self, options[:call_threshold]) if started }
      end
      BUILT_IN.each_value { |jit| jit.singleton_class.prepend(Watched) if jit.respond_to?(:enable) }

      class << self
        # Starts the JIT that was postponed, if there is one.
        def start
          jit, @postponed = @postponed, nil
          jit&.enable
        end

        def started(jit, threshold)
          @running = jit
          @thresholds[jit] = threshold if threshold
        end

        # A number that changes whenever the JIT compiles, or nil without one.
        def compiled
          return unless @running
          return @running.stats(:compiled_iseq_count) unless yjit?

          (RUBY_VERSION >= "3.4") ? @running.runtime_stats(:compiled_block_count) : @running.runtime_stats[:inline_code_size]
        end

        # The call at which a method is compiled.
        def threshold
          return 0 unless @running

          calls = @thresholds[@running] ||= ENV["RUBYOPT"].to_s[/jit-call-threshold=(\d+)/, 1]&.to_i || THRESHOLD
          (calls == THRESHOLD && large?) ? LARGE_THRESHOLD : calls
        end

        private

        def yjit? = @running.equal?(BUILT_IN["YJIT"])

        def large? = yjit? && @running.runtime_stats.fetch(:live_iseq_count, 0) > LARGE_APPLICATION
      end
    end
  end
end
