# frozen_string_literal: true

module Duel
  module Retained
    # A full garbage collection takes time in proportion to the heap, and a minor one only to the objects made since the
    # last. A minor one keeps everything that a full one keeps, so minor ones are used for as long as almost nothing
    # survives them.
    class Gauge < Metric
      # Full collections are used once this many objects an iteration survive. It is well under the tolerance, so any
      # count near the tolerance is exact.
      SUSPICIOUS = 0.25

      def self.measures = {"retained_objects" => {unit: %w[object objects], tolerance: 0.5, allowance: 16}}

      def self.available? = RUBY_ENGINE == "ruby"

      # Collects in a new fiber. On the main stack, stale pointers left by the iterations would keep dead objects alive.
      def self.collect(full) = Fiber.new(blocking: true) { GC.start(full_mark: full, immediate_sweep: true) }.resume

      def open
        @sample = nil
      end

      def start_sample(sample)
        @first = !sample.benchmark.equal?(@sample&.benchmark)
        @full = @misled = @sites = nil if @first
        @sample = sample
        @before = live
      end

      # The count is not paused for +untimed+. If it were, a stale pointer on the stack could keep an input made there
      # alive, and the iterations would be blamed.
      def pause_sample = nil

      def resume_sample(_sample) = nil

      # If minor collections leave a count in doubt, it is left out, unless it is the benchmark's first and so perhaps
      # its only one. Full collections are used from then on. Otherwise an object could be counted when it is made, but
      # not when it is freed between samples.
      def stop_sample
        growth = live - @before
        suspicious = growth.abs > SUSPICIOUS * @sample.n
        @count = (growth if @full || @first || !suspicious)
        @misled ||= @count.nil?
        @full = suspicious || @misled
        @count
      end

      # Tracing slows allocation severalfold, so it is kept out of the samples, which are also timed.
      def details
        return if @count.nil? || within?(@count, @sample.n) || (@first && @sample.n == 1)

        @sites ||= Sites.of(@sample)
      end

      private

      def live
        Gauge.collect(@full || false)
        GC.stat(:heap_live_slots)
      end
    end
  end
end
