# frozen_string_literal: true

module Duel
  class Config
    # The metrics that one configuration adds, and its changes to any measure.
    class Measures
      BUILT_IN = %w[cpu wall instructions allocations peak_memory cpu_with_gc request_time].freeze
      BOUNDS = %i[limit tolerance allowance].freeze

      attr_reader :metrics

      def initialize
        @metrics = []
        @changes = {}
        @suggested = {}
        @callers = {}
      end

      def add(subject, settings, reader)
        metric = subject.is_a?(Class) ? checked_class(subject, settings, reader) : Metric::Totals.define(subject, settings, reader)
        taken = (metric.settings.keys & names).first
        raise Error, "there is already a measure named #{taken.inspect}" if taken

        @metrics << metric
        metric
      end

      # The name is checked later, because the metric that defines it may be added further down the file.
      def change(name, settings)
        settings = Metric::Settings.check(name, settings)
        # A user who sets how much a count may grow expects it to fail beyond that.
        bounded = settings.slice(*BOUNDS).any? ? {fails: true} : {}
        @changes[name] = bounded.merge(@changes.fetch(name, {}), settings)
        @callers[name] ||= caller
        nil
      end

      # Lets one plugin change the defaults of another's measure, whether or not that plugin is used.
      def suggest(name, settings)
        @suggested[name] = settings
      end

      def skip?(name)
        @changes.fetch(name, {}).fetch(:skip) { @metrics.any? { |metric| metric.settings.dig(name, :skip) } }
      end

      # The settings of a metric's measures, with the changes made to them.
      def settings_of(metric)
        Metric::Settings.declared(metric).to_h do |name, own|
          [name, Metric::Settings.fill(changed(own.merge(@suggested.fetch(name, {})), @changes.fetch(name, {})))]
        end
      end

      def to_h
        check_names
        own = @metrics.map { |metric| settings_of(metric).transform_values { |settings| Metric::Settings.export(settings) } }
        @changes.slice(*BUILT_IN).transform_values { |changes| changes.except(:calibrate) }.merge(*own)
      end

      private

      # A user's bound takes the place of all the room that a measure has by default.
      def changed(own, changes)
        strict = own[:strict] or return own.merge(changes)

        own.merge(changes.slice(*BOUNDS).any? ? strict.slice(*BOUNDS, :notice) : {}, {strict: strict.except(*changes.keys)}, changes)
      end

      def names = BUILT_IN + @metrics.flat_map { |metric| metric.settings.keys }

      def check_names
        unknown = (@changes.keys - names).first
        raise Error, "there is no measure named #{unknown.inspect}. The measures are #{names.join(", ")}", @callers[unknown] if unknown
      end

      def checked_class(metric, settings, reader)
        raise Error, "#{metric} must be a subclass of Duel::Metric" unless metric < Metric
        raise Error, "c.metric takes no settings or block with a class. Use its self.measures, or c.measure" if settings.any? || reader

        metric
      end
    end
  end
end
