# frozen_string_literal: true

module Duel
  module Benchmark
    # What Benchmark.ips returns, for scripts that go on to use it. A rough figure is measured only if it is asked for.
    class Report
      class Entry
        LEAST_MICROSECONDS = 2000

        def initialize(item)
          @item = item
          @timing = nil
        end

        def label = @item.label

        def read? = !@timing.nil?

        def iterations = timing.first
        alias_method :measurement_cycle, :iterations

        def microseconds = timing.last

        def seconds = microseconds / 1e6
        alias_method :runtime, :seconds

        def ips = iterations / seconds
        alias_method :central_tendency, :ips

        def samples = [ips]

        # One sample has no spread.
        def ips_sd = 0.0
        alias_method :error, :ips_sd
        alias_method :error_percentage, :ips_sd

        def stats = self

        def slowdown(other) = [other.ips / ips, nil]

        def speedup(other) = other.slowdown(self)

        def overlaps?(other) = ips == other.ips

        def show_total_time! = nil

        def header = label.to_s.rjust(20)

        def body = format("%.1f i/s", ips)

        def to_s = "#{header} #{body}"

        def display = puts(self)

        def to_h = {name: label, central_tendency: ips, ips:, error:, stddev: error, microseconds:, iterations:, cycles: iterations}

        private

        def timing = @timing ||= time(1)

        # The number of iterations is bounded, because a report may raise at once or ignore its count.
        def time(n)
          began = Timing.now
          @item.try(n)
          took = Timing.now - began
          (took >= LEAST_MICROSECONDS || n > 1_000_000) ? [n, took] : time(n * 4)
        end
      end

      attr_reader :entries

      def initialize(items)
        @entries = items.map { |item| Entry.new(item) }
        @own = @entries.dup
      end

      def read? = @own.any?(&:read?)

      def data = entries.map(&:to_h)

      def run_comparison(*) = nil

      def generate_json(*) = nil
    end
  end
end
