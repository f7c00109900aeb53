# frozen_string_literal: true

module Duel
  module Retained
    # A full collection costs as much as the heap is large, and a minor one only as much as was made since the last.
    # Whatever a full one keeps, a minor one keeps too, so minor ones serve for as long as next to nothing survives them.
    class Gauge < Metric
      # Survivors an iteration that call for full collections: well under the tolerance, so no doubtful count is a rough one.
      SUSPICIOUS = 0.25

      def self.measures = {"retained_objects" => {unit: %w[object objects], tolerance: 0.5, allowance: 16}}

      def self.available? = RUBY_ENGINE == "ruby"

      def self.costly? = true

      def open
        @sample = nil
      end

      def start_sample(sample)
        @first = !sample.benchmark.equal?(@sample&.benchmark)
        @full = @sites = nil if @first
        @sample = sample
        @growth = 0
        @paused = false
        resume_sample(sample)
      end

      def resume_sample(_sample)
        @growth -= live
      end

      def pause_sample
        @growth += live
        @paused = true
        nil
      end

      # A count that minor collections could not settle is left out, but for a benchmark's first: it may be the only one.
      def stop_sample
        @growth += live
        was_full, @full = @full, @growth.abs > SUSPICIOUS * @sample.n
        @count = (@growth if was_full || @first || !@full)
      end

      # Tracing slows allocation severalfold, so it is kept out of the samples, which are also timed. Inputs that +untimed+
      # made and the iterations let go count against the growth, so there even a small one may hide a leak.
      def details
        return if @count.nil? || (@first && @sample.n == 1)
        return if within?(@count, @sample.n) && !@paused

        @sites ||= Sites.of(@sample)
      end

      private

      def live
        GC.start(full_mark: @full || false, immediate_sweep: true)
        GC.stat(:heap_live_slots)
      end
    end
  end
end
