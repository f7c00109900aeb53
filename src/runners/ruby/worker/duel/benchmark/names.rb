# frozen_string_literal: true

module Duel
  module Benchmark
    # The names of one file's benchmarks.
    class Names
      # One line of valid UTF-8.
      def self.tidy(text) = text.to_s.dup.force_encoding(Encoding::UTF_8).scrub.split.join(" ")

      def initialize
        @taken = {}
      end

      # Returns +stem+, with a number if it is taken.
      def take(stem)
        name = (1..).lazy.map { |copy| (copy == 1) ? stem : "#{stem} (#{copy})" }.find { |free| !@taken.key?(free) }
        @taken[name] = name
      end
    end
  end
end
