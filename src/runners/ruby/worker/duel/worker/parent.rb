# frozen_string_literal: true

require "duel/worker/twins"

module Duel
  module Worker
    # Forks a new pair of twins whenever the engine asks, so that a round does not have to start Ruby. It may load the
    # project's dependencies first, but runs none of the project's code.
    class Parent
      CONTROL = 3

      # The engine opened the descriptors of all +pairs+ ahead, as a Ruby without the socket library can get no more.
      def initialize(pairs)
        @wire = Wire.new(CONTROL)
        @unused = Array.new(pairs * Twins::DESCRIPTORS) { |index| CONTROL + 1 + index }
      end

      def serve
        while (request = @wire.read)
          @wire.write((request["op"] == "fork") ? fork_pair : preload(request))
        end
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
        {}
      end

      def preload(request) = {taken: Sharing::Preload.run(request)}

      def close(descriptors) = descriptors.each { |fd| IO.for_fd(fd).close }
    end
  end
end
