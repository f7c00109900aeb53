# frozen_string_literal: true

module Duel
  module Worker
    # Controls garbage collection during a batch of samples, and reports the interpreter's state to the engine.
    class Runtime
      CRUBY = RUBY_ENGINE == "ruby"
      MOSTLY_OLD = 0.9

      class << self
        # Collects the garbage from loading, and promotes the survivors to the old generation so that minor collections
        # skip them.
        def settle
          return 0 unless CRUBY

          GC.start(full_mark: !freshly_promoted?)
          GC.stat(:heap_live_slots)
        end

        private

        # Whether a full collection has just left nearly everything old, as Process.warmup does. Another would find
        # nothing that a minor one does not.
        def freshly_promoted? = GC.latest_gc_info(:major_by) && GC.stat(:old_objects) > MOSTLY_OLD * GC.stat(:heap_live_slots)
      end

      def initialize(collector)
        @held = CRUBY && collector == "held"
        @collections = @objects = @malloc_bytes = @other_threads = @waits = @compiling = 0
      end

      # Call just before a sample's iterations. +collect+ is false if something else is about to.
      def start(collect)
        if @held
          GC.start(full_mark: false, immediate_sweep: true) if collect
          GC.disable
        end
        @compiled = Jit.compiled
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
        @compiling += 1 unless Jit.compiled == @compiled
      ensure
        @started = nil
        GC.enable if @held
      end

      def to_h
        {
          collections: @collections, collectedForMalloc: CRUBY && GC.latest_gc_info(:gc_by) == :malloc,
          objects: @objects, mallocBytes: @malloc_bytes, otherThreads: @other_threads, waits: @waits,
          compiling: @compiling, jitThreshold: Jit.threshold
        }
      end

      private

      def read
        return [0, 0, 0, 0] unless CRUBY

        # A stale pointer could keep this alive as the sample starts and not after, and :retained would count it as freed.
        @times = Process.times
        own = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID, :nanosecond)
        others = Process.clock_gettime(Meter::CPU, :nanosecond) - own + Meter.children_cpu(@times)
        [GC.count, GC.stat(:total_allocated_objects), GC.stat(:malloc_increase_bytes), others]
      end
    end
  end
end
