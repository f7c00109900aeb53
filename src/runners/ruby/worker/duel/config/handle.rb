# frozen_string_literal: true

module Duel
  class Config
    # What +in_worker+ returns. Hooks, metrics and helpers use it to get the block's result.
    class Handle
      def initialize(block)
        @block = block
        @result = []
      end

      def value
        raise Error, "the value of an in_worker block exists only inside a worker, once that block has run" if @result.empty?

        @result[0]
      end

      def fill(worker)
        worker.at_stop { @result = [] }
        @result = [Hooks.takes_argument?(@block) ? @block.call(worker) : @block.call]
      end
    end
  end
end
