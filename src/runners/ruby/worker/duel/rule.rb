# frozen_string_literal: true

module Duel
  # Says which values an option accepts, both as a test and in words for an error message.
  class Rule
    class << self
      def one_of(*choices) = new("one of #{choices.map(&:inspect).join(", ")}") { |value| choices.include?(value) }

      def number(words) = new(words) { |value| value.is_a?(Numeric) && value.real? && value.finite? && yield(value) }

      def count(most) = new("a whole number from 1 to #{most}") { |value| value.is_a?(Integer) && value.between?(1, most) }

      def text?(value) = (value.is_a?(String) || value.respond_to?(:to_path)) && !value.to_s.strip.empty?

      # Returns +options+ if each has a rule in +rules+ and passes it. +owner+ names the method that was given them.
      def check_all(rules, options, owner)
        options.each do |key, value|
          rule = rules[key] or raise Error, "#{owner} has no option #{key}:. It takes #{rules.keys.map { |known| "#{known}:" }.join(", ")}"
          rule.check(value, "#{key}: of #{owner}")
        end
      end
    end

    def initialize(words, &test)
      @words = words
      @test = test
    end

    def or_nil = Rule.new(@words) { |value| value.nil? || @test.call(value) }

    def check(value, label)
      @test.call(value) or raise Error, "#{label} must be #{@words}, not #{value.inspect[0, 80]}"
      value
    end

    FLAG = new("true or false") { |value| value == true || value == false }
    TEXT = new("a String that is not empty") { |value| text?(value) }
    TEXTS = new("a String or a list of them") { |value| [value].flatten.all? { |item| text?(item) } }
    COUNT = new("a whole number above 0") { |value| value.is_a?(Integer) && value.positive? }
    LIMIT = number("a ratio of at least 1, such as 1.02 for 2%") { |value| value >= 1 }
    POSITIVE = number("a number above 0", &:positive?)
    NOT_NEGATIVE = number("a number, 0 or more") { |value| value >= 0 }
  end
end
