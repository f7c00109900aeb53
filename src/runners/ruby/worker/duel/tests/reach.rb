# frozen_string_literal: true

require_relative "../reach"

module Duel
  module Tests
    # Finds out which changed lines run inside requests, during the first run of the tests.
    class Reach < Duel::Reach
      def initialize(files, recorder)
        super()
        @meter = recorder
        @stopped = false
        follow({"files" => files}, nil)
      end

      def begin_request
        @starting = @reached = false
        @requiring = nil
        rearm unless @stopped
      end

      def reached? = @reached

      def take_ran = @sources.map(&:take_ran)

      # Returns the lines that were missed. Later runs are left alone, because their allocations are judged.
      def stop
        @stopped = true
        @sources.map(&:missed)
      end

      private

      def compiled(iseq, script) = @stopped || @meter.unmeasured { super }

      def hit(probe) = @stopped ? probe.hook.disable : @meter.unmeasured { super }
    end
  end
end
