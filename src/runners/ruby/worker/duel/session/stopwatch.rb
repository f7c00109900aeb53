# frozen_string_literal: true

module Duel
  class Session
    # Starts and stops all measures together, the built-in ones innermost. Nothing between +go+ and +halt+ allocates.
    class Stopwatch
      # Whether the figures only serve to size samples, so that Duel.measuring? stays false.
      attr_writer :rehearsing

      def initialize(panel)
        @panel = panel
        @meter = nil
        @timing = @paused = @rehearsing = false
      end

      # Holds one sample, within which the block calls +go+ and +halt+.
      def sample(sample, meter)
        meter.reset
        @panel&.start(sample)
        @meter = meter
        yield
        @panel&.stop
      ensure
        halt
        @meter = nil
        @panel&.abandon
      end

      def go
        @timing = true
        Duel.measuring = !@rehearsing
        @meter.start
      end

      def halt
        return unless @timing

        @meter.stop
        Duel.measuring = @timing = false
      end

      def untimed
        return yield if @paused || !@meter

        @paused = true
        timing = @timing
        begin
          halt
          running = @panel&.pause
          yield
        ensure
          @paused = false
          # A thread of the benchmark's may leave its block after the sample has ended.
          if @meter
            @panel.resume(running) if running
            go if timing
          end
        end
      end
    end
  end
end
