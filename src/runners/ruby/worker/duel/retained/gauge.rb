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

      # On a stack of its own: the collector would honour stale pointers that the iterations left where its frames lie.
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

      # Inputs that +untimed+ makes would count against the iterations that let them go, or not, by the luck of a stale
      # pointer on the stack. So the sample is counted whole.
      def pause_sample = nil

      def resume_sample(_sample) = nil

      # A count that minor collections could not settle is left out, but for a benchmark's first: it may be the only one.
      # They are not tried again after that, as gaps between samples would keep an object's birth and drop its death.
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
