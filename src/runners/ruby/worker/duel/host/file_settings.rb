# frozen_string_literal: true

module Duel
  module Host
    # What .duel.rb set, in the engine's names and forms.
    module FileSettings
      LISTS = %i[benchmarks watch ignore copy release_tags scripts].freeze
      MEANINGFUL_NIL = %i[build accept_label].freeze

      class << self
        # +scripts_options+ are those of the :benchmark plugin, whose scripts the engine has to give to both sides.
        def of(config, scripts_options)
          given = config.given.except(:library).merge(scripts_options&.slice(:scripts) || {})
          given.reject { |name, value| value.nil? && !MEANINGFUL_NIL.include?(name) }.to_h do |name, value|
            [name.to_s.gsub(/_(.)/) { $1.upcase }, plain(name, value)]
          end
        end

        private

        # A lambda stays here, and +true+ tells the engine to ask.
        def plain(name, value)
          return [value].flatten.map(&:to_s) if LISTS.include?(name)
          return value.to_s.tr("_", "-") if value.is_a?(Symbol)

          value.respond_to?(:call) || value
        end
      end
    end
  end
end
