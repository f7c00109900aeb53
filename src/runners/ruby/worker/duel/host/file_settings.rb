# frozen_string_literal: true

module Duel
  module Host
    # Makes a Config remember where each setting was given. The engine checks the values, and names these places.
    module FileSettings
      def self.extended(config) = config.instance_eval { @places, @own_places, @plugin_depth = {}, {}, 0 }

      def use(name, **options)
        note_place(:scripts) if name.to_s == "benchmark" && options.key?(:scripts)
        begin
          @plugin_depth += 1
          super
        ensure
          @plugin_depth -= 1
        end
      end

      # What was set, by name. +scripts_options+ are those of the :benchmark plugin, whose scripts both sides need.
      def assignments(scripts_options)
        given = @settings.merge(@lists.reject { |name, list| list == Config::DEFAULTS[name] }) { |_, value, _| value }
        given.merge(scripts_options&.slice(:scripts) || {}).to_h do |name, value|
          place = @places[name]
          [name, {value: plain(name, value), shown: value.inspect[0, 80], callable: value.respond_to?(:call), place:, ownPlace: @own_places[name]}]
        end
      end

      private

      def assign(name, value)
        note_place(name)
        super
      end

      # Whoever reads a list may change it with <<, so a reading counts as a place too.
      def list(name)
        note_place(name) unless @settings.key?(name)
        super
      end

      def note_place(name)
        frames = caller_locations
        frame = frames.find { |candidate| !candidate.path.start_with?("#{HOME}/", "<internal:") } || frames.first
        @places[name] = "#{frame.path.delete_prefix("#{root}/")}:#{frame.lineno}"
        @own_places[name] = @places[name] if @plugin_depth.zero?
      end

      # The value as JSON. Anything that no setting could be becomes an empty object, which the engine refuses.
      def plain(name, value)
        case value
        when nil, true, false, String then value
        when Numeric then (value.real? && value.finite?) ? value : {}
        when Symbol then (Config::DEFAULTS[name].is_a?(Symbol) || value == :version_file) ? value : {}
        when Array then value.flatten.map { |item| plain(name, item) }
        else value.respond_to?(:to_path) ? value.to_s : {}
        end
      end
    end
  end
end
