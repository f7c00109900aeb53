# frozen_string_literal: true

module Duel
  module Worker
    # Controls garbage collection during a batch of samples, and reports the interpreter's state to the engine.
    class Runtime
      CRUBY = RUBY_ENGINE == "ruby"

      class << self
        # Collects the garbage from loading, and promotes the survivors to the old generation so that minor collections
        # skip them.
        def settle
          return 0 unless CRUBY

          GC.start
          GC.stat(:heap_live_slots)
        end

        # A number that changes whenever the JIT compiles, or nil.
        def compiled
          return unless defined?(RubyVM::YJIT) && RubyVM::YJIT.enabled?

          RubyVM::YJIT.runtime_stats.values_at(:inline_code_size, :outlined_code_size).sum
        end

        # YJIT waits for 30 calls, and for 120 once an application has 40,000 instruction sequences.
        def jit_threshold
          return 0 unless compiled

          chosen = ENV["RUBYOPT"].to_s[/--yjit-call-threshold=(\d+)/, 1]
          chosen&.to_i || ((RubyVM::YJIT.runtime_stats.fetch(:live_iseq_count, 0) > 40_000) ? 120 : 30)
        end
      end

      def initialize(collector)
        @held = CRUBY && collector == "held"
        @collections = @objects = @malloc_bytes = @other_threads = @waits = 0
      end

      # Call just before a sample's iterations.
      def start
        if @held
          GC.start(full_mark: false, immediate_sweep: true)
          GC.disable
        end
        @waited = Linux.waits
        @started = read
      end

      def stop
        return unless @started

        collections, objects, malloc_bytes, other_threads = read.zip(@started).map { |now, before| now - before }
        @collections += collections
        @objects += objects
        @malloc_bytes = [@malloc_bytes, malloc_bytes].max
        @other_threads += other_threads
        @waits = @waited && @waits + Linux.waits - @waited
      ensure
        @started = nil
        GC.enable if @held
      end

      def to_h
        {
          collections: @collections, collectedForMalloc: CRUBY && GC.latest_gc_info(:gc_by) == :malloc,
          objects: @objects, mallocBytes: @malloc_bytes, otherThreads: @other_threads, waits: @waits,
          compiled: Runtime.compiled, jitThreshold: Runtime.jit_threshold
        }
      end

      private

      def read
        return [0, 0, 0, 0] unless CRUBY

        own = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID, :nanosecond)
        others = Process.clock_gettime(Meter::CPU, :nanosecond) - own + Meter.children_cpu
        [GC.count, GC.stat(:total_allocated_objects), GC.stat(:malloc_increase_bytes), others]
      end
    end
  end
end
