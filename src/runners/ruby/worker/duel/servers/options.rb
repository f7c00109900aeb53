# frozen_string_literal: true

module Duel
  module Servers
    # Checks the options of one plugin. Each method returns the value in the one form that the plugin uses.
    class Options
      def self.named?(value, pattern = /./m) = (value.is_a?(String) || value.is_a?(Symbol)) && value.match?(pattern)

      PATH = Rule.new("a path") { |value| named?(value) || value.respond_to?(:to_path) }.or_nil
      WORD = Rule.new("one word") { |value| named?(value, /\A[a-z][a-z\d+.-]*\z/i) }
      WORDS = Rule.new("a list of arguments, such as %w[-m 256]") do |value|
        value.is_a?(Array) && value.all? { |item| named?(item) || item.is_a?(Numeric) }
      end
      VARIABLES = Rule.new("the name of an environment variable, or a list of them") do |value|
        [value || []].flatten.all? { |name| named?(name, /\A[A-Za-z_]\w*\z/) }
      end
      SETTINGS = Rule.new("a Hash of the server's settings") { |value| value.is_a?(Hash) }
      SCRIPTS = Rule.new("a String of SQL, or a list of them") { |value| [value].flatten.compact.all?(String) }

      def initialize(plugin)
        @plugin = plugin
      end

      def flag(name, value) = check(Rule::FLAG, name, value)

      def path(name, value) = check(PATH, name, value)&.to_s

      def word(name, value) = check(WORD, name, value).to_s

      def words(name, value) = check(WORDS, name, value).map(&:to_s)

      def variables(value) = [check(VARIABLES, :env, value) || []].flatten.map(&:to_s)

      def settings(value) = check(SETTINGS, :settings, value).transform_keys(&:to_s)

      def scripts(name, value) = [check(SCRIPTS, name, value)].flatten.compact.map { |script| script.b.delete_prefix("\uFEFF".b) }

      private

      def check(rule, name, value) = rule.check(value, "#{name}: of c.use :#{@plugin}")
    end
  end
end
