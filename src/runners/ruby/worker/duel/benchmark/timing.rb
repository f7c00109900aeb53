# frozen_string_literal: true

module Duel
  module Benchmark
    # Stands in for the gem's Benchmark::Timing, with which scripts take times of their own. They are in microseconds.
    module Timing
      MICROSECONDS_PER_SECOND = 1_000_000

      class << self
        def now = Process.clock_gettime(Process::CLOCK_MONOTONIC, :float_microsecond)

        def time_us(earlier, later) = later - earlier

        def add_second(time, seconds) = time + seconds * MICROSECONDS_PER_SECOND

        def mean(values) = values.sum / values.size

        def variance(values, centre = nil)
          centre ||= mean(values)
          mean(values.map { |value| (value - centre)**2 })
        end

        def stddev(...) = Math.sqrt(variance(...))

        def clean_env = GC.start
      end
    end
  end
end
