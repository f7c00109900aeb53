# frozen_string_literal: true

module Duel
  module Profile
    # One look at a benchmark, which a subclass takes in +observe+. It stands in for the sample's meter, so it sees the
    # measured stretches alone, without hooks and +untimed+.
    class Pass < Meter
      def initialize(run, tree, request)
        super()
        @run = run
        @tree = tree
        @request = request
        @iterations = 0
      end

      # Earlier passes may have run more iterations on one side, so both start from one seed again.
      def take
        srand(0)
        @began = moment
        found = observe
        @tree.to_h.merge(found, "iterations" => @iterations, "seconds" => seconds)
      end

      private

      def sample(n = @request.fetch("n"), &prepare)
        @run.sample(n, self) { prepare&.call }
        @iterations += n
      end

      def seconds = moment - @began

      def overdue? = seconds > @request.fetch("seconds")

      def moment = Process.clock_gettime(WALL)

      # A module's own +name+ may be overridden. Nil for an anonymous one, whose address differs between the sides.
      def name_of(mod)
        name = Module.instance_method(:to_s).bind_call(mod)
        name unless name.include?(":0x")
      end
    end
  end
end
