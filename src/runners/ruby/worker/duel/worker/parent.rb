# frozen_string_literal: true

require "duel/worker/twins"

module Duel
  module Worker
    # Forks a new pair of twins whenever the engine asks, so that a round does not have to start Ruby. It runs none of
    # the project's code.
    class Parent
      CONTROL = 3

      # The engine opened the descriptors of all +pairs+ ahead, as a Ruby without the socket library can get no more.
      def initialize(pairs)
        @wire = Wire.new(CONTROL)
        @unused = Array.new(pairs * Twins::DESCRIPTORS) { |index| CONTROL + 1 + index }
      end

      def serve
        fork_pair while @wire.read
        Process.waitall
        exit!(0)
      end

      private

      def fork_pair
        own = @unused.shift(Twins::DESCRIPTORS)
        fork do
          @wire.close
          close(@unused)
          Twins.new(own).run { |fd, baton| Server.new(Wire.new(fd), baton).serve }
        end
        close(own)
        @wire.write({})
      end

      def close(descriptors) = descriptors.each { |fd| IO.for_fd(fd).close }
    end
  end
end
