# frozen_string_literal: true

module Duel
  class Metric
    # Adds up what one metric measures over the stretches of a sample.
    class Tally
      # A metric's answer as a Hash with each of +names+, whose value is a number or nil.
      def self.by_name(answer, names, metric)
        if answer.is_a?(Hash)
          answer = answer.transform_keys(&:to_s)
        elsif answer.nil? || names.size == 1
          answer = {names.first => answer}
        else
          raise Error, "#{metric} has several measures, so it must give a Hash by name, not #{answer.inspect[0, 80]}"
        end
        unknown = (answer.keys - names).first
        raise Error, "#{metric} gave a value for #{unknown.inspect}, which is not one of its measures" if unknown

        names.to_h { |name| [name, number(answer[name], name)] }
      end

      def self.number(value, name)
        return value if value.nil? || (value.is_a?(Numeric) && value.finite?)

        raise Error, "the measure #{name.inspect} must be a number, or nil if it cannot be read, not #{value.inspect[0, 80]}"
      end
      private_class_method :number

      def initialize(metric)
        @metric = metric
        @names = metric.settings.keys
        @kept = @names.reject { |name| metric.settings[name][:skip] }
        @zeros = @kept.to_h { |name| [name, 0] }
        @running = false
      end

      def costly? = @metric.class.costly?

      def running? = @running

      def start(sample)
        @sample = sample
        @sums = @zeros.dup
        @metric.start_sample(sample)
        @running = true
      end

      # A metric that keeps its own sum across pauses returns nil when it is paused.
      def pause
        @running = false
        answer = @metric.pause_sample
        add(answer) if answer.is_a?(Numeric) || answer.is_a?(Hash) || @metric.method(:pause_sample).owner == Metric
      end

      def resume
        @metric.resume_sample(@sample)
        @running = true
      end

      def stop
        @running = false
        add(@metric.stop_sample)
      end

      def totals = @sums

      def details
        case (said = @metric.details)
        when nil then {}
        when String then @kept.to_h { |name| [name, said] }
        when Hash then said.compact.to_h { |name, text| [name.to_s, text.to_s] }.slice(*@kept)
        else raise Error, "the details of #{@metric.class} must be a String, a Hash by measure, or nil, not #{said.inspect[0, 80]}"
        end
      end

      private

      def add(answer)
        parts = Tally.by_name(answer, @names, @metric.class)
        @sums = @sums.to_h { |name, sum| [name, sum && parts[name] && sum + parts[name]] }
      end
    end
  end
end
