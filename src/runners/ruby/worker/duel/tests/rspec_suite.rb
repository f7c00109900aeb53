# frozen_string_literal: true

require_relative "test"

module Duel
  module Tests
    # Lists and runs the examples that were written for RSpec.
    class RSpecSuite
      # These override the project's .rspec, whose formatters may write files.
      OPTIONS = %w[--format progress --order defined --no-fail-fast].freeze

      # Call it before the files load. It requires what .rspec names.
      def initialize(files)
        @used = files.any? { |file| file.end_with?("_spec.rb") } && available?
        return unless @used

        ::RSpec::Core::ConfigurationOptions.new(OPTIONS).configure(::RSpec.configuration)
        check
        ::RSpec.configuration.seed = 1
      end

      def tests
        return [] unless @used

        # A filter such as :focus applies only if some example matches it.
        ::RSpec.world.announce_filters
        ::RSpec.world.example_groups.flat_map(&:descendants).flat_map(&:filtered_examples).map do |example|
          file = File.expand_path(example.metadata[:rerun_file_path])
          Test.new(self, example.full_description.strip, file, example.metadata[:block], example)
        end
      end

      # Runs the block between the hooks of the whole suite.
      def around
        return yield unless @used

        ::RSpec.configuration.with_suite_hooks do
          check
          yield
        end
      end

      # Examples run through their groups, so that they get their groups' hooks.
      def run(tests, listener)
        return if tests.empty?

        @listener = listener
        @tests = tests.each_with_object({}.compare_by_identity) { |test, known| known[test.handle] = test }
        reporter = ::RSpec::Core::Reporter.new(::RSpec.configuration)
        reporter.register_listener(self, :example_started, :example_finished)
        tests.map(&:handle).group_by { |example| example.example_group.parent_groups.last }.each do |group, examples|
          choose(group, examples)
          group.run(reporter)
        end
      end

      def example_started(notification) = @listener.started(@tests.fetch(notification.example))

      def example_finished(notification)
        result = notification.example.execution_result
        failure = result.exception&.message || SKIPPED unless result.status == :passed
        @listener.finished(@tests.fetch(notification.example), failure)
      end

      private

      # Minitest's specs have the same file names.
      def available?
        require "rspec/core"
        true
      rescue LoadError
        false
      end

      # RSpec prints the errors of its required files and suite hooks, and does not raise them.
      def check
        exit!(1) if ::RSpec.world.wants_to_quit || ::RSpec.world.non_example_failure
      end

      # RSpec expects to run once, so this also clears what it remembers of an earlier run.
      def choose(top, examples)
        top.descendants.each do |group|
          ::RSpec.world.filtered_examples[group] = group.examples & examples
          group.instance_variable_set(:@descendant_filtered_examples, nil)
        end
        examples.each { |example| example.instance_variable_set(:@exception, nil) }
      end
    end
  end
end
