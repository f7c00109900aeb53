# frozen_string_literal: true

require_relative "test"

module Duel
  module Tests
    # Lists and runs the tests that were written for Minitest.
    class MinitestSuite
      # Minitest::Spec numbers its tests, so a new one would rename all those below it.
      NUMBER = /(?<=\Atest_)\d{4}_/

      # This is what <tt>bin/rails test</tt> does.
      def initialize = $LOAD_PATH << File.expand_path("test")

      def tests
        return [] unless defined?(::Minitest::Runnable)

        ::Minitest.seed ||= 1 if ::Minitest.respond_to?(:seed)
        ::Minitest::Runnable.runnables.flat_map { |group| group.runnable_methods.map { |name| test(group, name) } }.sort_by(&:name)
      end

      def run(tests, listener)
        tests.each do |test|
          group, name = test.handle
          listener.started(test)
          listener.finished(test, failure_of(group.new(name).run))
        end
      end

      private

      def test(group, name)
        file, = Object.const_source_location(group.name) if group.name&.match?(/\A[A-Z]\w*(::[A-Z]\w*)*\z/)
        Test.new(self, "#{group.name}##{name.sub(NUMBER, "")}", file, group.instance_method(name), [group, name])
      end

      def failure_of(result)
        return if result.passed?

        result.skipped? ? SKIPPED : result.failure.message
      end
    end
  end
end
