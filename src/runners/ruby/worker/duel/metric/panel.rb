# frozen_string_literal: true

module Duel
  class Metric
    # Controls all of a worker's open metrics together. They start in order and stop in reverse.
    class Panel
      attr_reader :cheap, :costly

      def initialize(metrics)
        @tallies = metrics.map { |metric| Tally.new(metric) }
        @costly, @cheap = @tallies.partition(&:costly?)
        @collects = metrics.any? { |metric| metric.respond_to?(:__duel_collects?) }
      end

      def collects? = @collects

      def start(sample) = @tallies.each { |tally| tally.start(sample) }

      # Returns the metrics that were running, to be passed to +resume+.
      def pause(tallies = @tallies) = tallies.select(&:running?).reverse_each(&:pause)

      def resume(tallies) = tallies.each(&:resume)

      def stop = @tallies.reverse_each(&:stop)

      # Stops what is still running after a sample has failed. The first error is the one to report.
      def abandon
        @tallies.reverse_each do |tally|
          tally.stop if tally.running?
        rescue
          next
        end
      end

      def totals(tallies = @tallies) = tallies.map(&:totals).reduce({}, :merge)

      def details = @tallies.map(&:details).reduce({}, :merge)
    end
  end
end
