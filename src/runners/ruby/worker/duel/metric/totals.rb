# frozen_string_literal: true

module Duel
  class Metric
    # A metric given as a block that reads running totals. Each <tt>c.metric</tt> with a block makes a subclass.
    class Totals < Metric
      # Reading the totals may itself add to them. That cost is the smallest of this many trials, since other activity
      # can only raise it.
      CALIBRATIONS = 3

      class << self
        attr_reader :measures, :reader, :blocks

        def define(subject, settings, reader)
          raise Error, "c.metric needs a block that returns the running total, or a subclass of Duel::Metric" unless reader

          measures = (subject.nil? || subject.is_a?(Hash)) ? (subject || {}).merge(settings) : {subject => settings}
          Class.new(self) do
            @measures = measures
            @measures = Settings.declared(self)
            @reader = reader
            @blocks = {open: [], close: [], details: []}
            @costly = false
          end
        end

        def open(&block) = keep(:open, block)

        def close(&block) = keep(:close, block)

        def details(&block) = keep(:details, block)

        def costly
          @costly = true
          self
        end

        def costly? = @costly

        # What the +details+ block says of a sample.
        def describe(stretches, sample)
          block = blocks[:details].last
          block&.call(*[stretches, sample].first((block.lambda? && block.arity >= 0) ? block.arity : 2))
        end

        def to_s = measures ? "the metric #{measures.keys.join(", ")}" : super
        alias_method :inspect, :to_s

        private

        def keep(name, block)
          blocks[name] << (block || raise(Error, "#{name} of a metric needs a block"))
          self
        end
      end

      def open
        self.class.blocks[:open].each(&:call)
        @costs = reading_costs
      end

      def close = Duel.finish(self.class.blocks[:close].reverse)

      def start_sample(sample)
        @sample = sample
        @stretches = []
        resume_sample(sample)
      end

      def resume_sample(_sample)
        @started = read
      end

      def stop_sample
        stopped = read
        @stretches << [@started, stopped]
        settings.to_h do |name, _|
          grown = growth(name, @started, stopped)
          [name, (grown && @costs[name]) ? [grown - @costs[name], 0].max : grown]
        end
      end

      def details = self.class.describe(@stretches, @sample)

      private

      def read
        totals, context = self.class.reader.call.then { |value| value.is_a?(Array) ? value : [value] }
        Reading.new(Tally.by_name(totals, settings.keys, self.class), context)
      end

      def growth(name, started, stopped)
        before, after = started.totals[name], stopped.totals[name]
        after - before if before && after
      end

      def reading_costs
        names = settings.select { |_, own| own[:kind] == :counted && own[:calibrate] && !own[:skip] }.keys
        return {} if names.empty?

        stretches = Array.new(CALIBRATIONS + 1) { read }.each_cons(2)
        names.to_h { |name| [name, stretches.filter_map { |stretch| growth(name, *stretch) }.min] }.select { |_, cost| cost&.positive? }
      end
    end
  end
end
