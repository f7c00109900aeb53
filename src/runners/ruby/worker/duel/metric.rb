# frozen_string_literal: true

require_relative "metric/settings"

module Duel
  # A source of measures besides the built-in ones. Each worker makes one instance, which sees every sample.
  class Metric
    autoload :Panel, "#{HOME}/duel/metric/panel"
    autoload :Reading, "#{HOME}/duel/metric/reading"
    autoload :Tally, "#{HOME}/duel/metric/tally"
    autoload :Totals, "#{HOME}/duel/metric/totals"

    class << self
      def metric_name
        raise Error, "a metric class without a name must define self.metric_name or self.measures" unless name

        name.split("::").last.gsub(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/, "_").downcase
      end

      # Settings by measure name.
      def measures = {metric_name => {}}

      # As +measures+, with every default filled in.
      def settings = Settings.declared(self).transform_values { |own| Settings.fill(own) }

      def available? = true

      # Whether pausing around every iteration would cost too much.
      def costly? = false

      # Whether a count that is +more+ than the baseline's, over +n+ iterations, still passes.
      def within?(more, n, **rule)
        rule = Spellings.measure_settings(rule)
        more <= rule.fetch(:tolerance, 0) * n + rule.fetch(:allowance, 0)
      end

      # Makes an instance whose settings can already be read in +initialize+, whatever arguments that takes.
      def make(settings)
        allocate.tap do |metric|
          metric.instance_variable_set(:@duel_settings, settings)
          metric.__send__(:initialize)
        end
      end
    end

    def open
    end

    def close
    end

    def start_sample(sample)
    end

    # What was measured since the sample started or was resumed: a number, or a Hash by measure name.
    def stop_sample = raise(Error, "#{self.class} must define stop_sample")

    # Its result is added to the sample, like that of +stop_sample+.
    def pause_sample = stop_sample

    def resume_sample(sample) = start_sample(sample)

    # A String about the last sample, a Hash of them by measure name, or nil.
    def details
    end

    # The settings of each measure by name, including any changes made with <tt>c.measure</tt>.
    def settings = @duel_settings ||= self.class.settings

    # Only a metric with one measure may leave +measure+ out.
    def setting(key, measure = nil)
      raise Error, "this metric has several measures, so name one: #{settings.keys.join(", ")}" if measure.nil? && settings.size > 1

      own = measure ? settings[measure.to_s] : settings.values.first
      raise Error, "this metric has no measure named #{measure.to_s.inspect}" unless own

      own.fetch(Spellings.measure_key(key)) { raise Error, "a measure has no setting #{key.inspect}" }
    end

    def within?(more, n, measure = nil)
      Metric.within?(more, n, tolerance: setting(:tolerance, measure), allowance: setting(:allowance, measure))
    end
  end
end
