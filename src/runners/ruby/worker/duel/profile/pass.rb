# frozen_string_literal: true

module Duel
  module Profile
    # One profiling run of a benchmark, which a subclass performs in +observe+. It takes the place of the sample's
    # meter, so it sees only the measured code, without hooks and +untimed+ blocks.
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
        # A warm-up may have filled it.
        Duel.cache&.empty_again if @request["emptyCache"]
        @run.sample(n, self) { prepare&.call }
        @iterations += n
      end

      def seconds = moment - @began

      def overdue? = seconds > @request.fetch("seconds")

      def moment = Process.clock_gettime(WALL)

      # Returns a module's real name, even if it overrides +name+. An anonymous module gives nil, since its address
      # differs between the sides.
      def name_of(mod)
        name = Module.instance_method(:to_s).bind_call(mod)
        name unless name.include?(":0x")
      end
    end
  end
end
