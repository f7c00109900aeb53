# frozen_string_literal: true

module Duel
  class Metric
    # A metric's running totals at one moment, with whatever its block gave for +details+ to use.
    class Reading
      attr_reader :totals, :context

      def initialize(totals, context = nil)
        @totals = totals.is_a?(Hash) ? totals.transform_keys(&:to_s) : totals
        @context = context
      end

      def total(name)
        name = name.to_s
        raise Error, "this reading has no total named #{name.inspect}. It has #{totals.keys.join(", ")}" unless totals.key?(name)

        totals[name] or raise Error, "the total #{name.inspect} was unreadable in this reading"
      end
    end
  end
end
