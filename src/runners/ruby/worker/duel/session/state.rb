# frozen_string_literal: true

module Duel
  class Session
    # Holds what lasts as long as a worker: its metrics, and the results of its +in_worker+ blocks, which receive this
    # object.
    class State
      # +panel+ is nil without metrics, so that plain benchmarks do not load their code.
      attr_reader :metrics, :panel

      def initialize(config)
        @config = config
        @metrics = []
        @stops = []
        @panel = nil
      end

      def root = @config.root

      def at_stop(&block)
        @stops.unshift(block || raise(Error, "at_stop needs a block"))
        nil
      end

      def open
        @config.measure_settings
        @config.handles.each { |handle| handle.fill(self) }
        @config.metrics.each { |metric| open_metric(metric) }
        @panel = Metric::Panel.new(@metrics) if @metrics.any?
        opened = true
      ensure
        close unless opened
      end

      def close
        Duel.finish(@metrics.reverse.map { |metric| metric.method(:close) } + @stops.slice!(0..))
      ensure
        @metrics = []
      end

      private

      def open_metric(metric)
        settings = @config.measures.settings_of(metric)
        return if settings.each_value.all? { |own| own[:skip] } || !metric.available?

        @metrics << metric.make(settings).tap(&:open)
      end
    end
  end
end
