# frozen_string_literal: true

module Duel
  module Retained
    # A full garbage collection takes time in proportion to the heap, and a minor one only to the objects made since the
    # last. A minor one keeps everything that a full one keeps, so it gives an upper bound. The engine asks for the exact
    # count where that leaves a doubt: see src/engine/recount.ts.
    class Gauge < Metric
      def self.measures = {"retained_objects" => {unit: %w[object objects], tolerance: 0.5, allowance: 16}}

      def self.available? = RUBY_ENGINE == "ruby"

      # Collects in a fiber that does nothing else. On the main stack, or on one that a new fiber takes over, stale
      # pointers would keep dead objects alive.
      def self.collect(full)
        Thread.current[:duel_collector] = collector unless Thread.current[:duel_collector]&.alive?
        Thread.current[:duel_collector].resume(full)
      end

      def self.collector = Fiber.new(blocking: true) { |full_mark| loop { full_mark = Fiber.yield(GC.start(full_mark:, immediate_sweep: true)) } }
      private_class_method :collector

      def open
        @sample = nil
      end

      def __duel_collects? = true

      def start_sample(sample)
        @sites = nil unless sample.benchmark.equal?(@sample&.benchmark)
        @sample = sample
        @before = live
      end

      # The count is not paused for +untimed+. If it were, a stale pointer on the stack could keep an input made there
      # alive, and the iterations would be blamed.
      def pause_sample = nil

      def resume_sample(_sample) = nil

      def stop_sample = @count = live - @before

      # Tracing slows allocation severalfold, so it is kept out of the samples.
      def details
        @sites ||= Sites.of(@sample) if @sample.exact == "explain" && !within?(@count, @sample.n)
      end

      private

      def live
        Gauge.collect(!@sample.exact.nil?)
        GC.stat(:heap_live_slots)
      end
    end
  end
end
