# frozen_string_literal: true

module Duel
  module Servers
    # Checks the options of one plugin. Each method returns the value in the one form that the plugin uses.
    class Options
      def initialize(plugin)
        @plugin = plugin
      end

      def flag(name, value) = [true, false].include?(value) ? value : refuse(name, value, "true or false")

      def path(name, value)
        (value.nil? || text?(value) || value.respond_to?(:to_path)) ? value&.to_s : refuse(name, value, "a path")
      end

      def word(name, value) = (text?(value) && value.match?(/\A[a-z][a-z\d+.-]*\z/i)) ? value.to_s : refuse(name, value, "one word")

      def words(name, value)
        valid = value.is_a?(Array) && value.all? { |item| text?(item) || item.is_a?(Numeric) }
        valid ? value.map(&:to_s) : refuse(name, value, "a list of arguments, such as %w[-m 256]")
      end

      def variables(value)
        names = [value || []].flatten
        valid = names.all? { |name| text?(name) && name.match?(/\A[A-Za-z_]\w*\z/) }
        valid ? names.map(&:to_s) : refuse(:env, value, "the name of an environment variable, or a list of them")
      end

      def settings(value)
        value.is_a?(Hash) ? value.transform_keys(&:to_s) : refuse(:settings, value, "a Hash of the server's settings")
      end

      def scripts(name, value)
        scripts = [value].flatten.compact
        scripts.all?(String) ? scripts.map { |script| script.b.delete_prefix("\uFEFF".b) } : refuse(name, value, "a String of SQL, or a list of them")
      end

      private

      def text?(value) = (value.is_a?(String) || value.is_a?(Symbol)) && !value.empty?

      def refuse(name, value, expected)
        raise Error, "#{name}: of c.use :#{@plugin} must be #{expected}, not #{value.inspect[0, 80]}"
      end
    end
  end
end
