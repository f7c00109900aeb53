# frozen_string_literal: true

module Duel
  module Host
    # Makes a Config record each +use+ without loading the plugin. The first reading of .duel.rb needs this, because the
    # gems are not installed yet.
    module Deferred
      # Stands in for a plugin's value, so that the settings below the +use+ are still reached.
      class Anything
        def method_missing(*) = self

        def respond_to_missing?(name, _) = !name.start_with?("to_")

        def to_ary = nil
      end

      # Options by plugin name.
      def deferred = @deferred ||= {}

      def use(name, **options)
        deferred[name.to_s.to_sym] ||= options
        Anything.new
      end
    end
  end
end
