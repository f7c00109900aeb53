# frozen_string_literal: true

module Duel
  module Tests
    # Knows whether this thread is iterating over records. Relations, collections of partials and serializers all end in
    # some method of an Array of records, so it watches for those. That is slow, and is done only for suspects.
    class Loops
      def initialize
        @lists = []
        @hook = TracePoint.new(:c_call, :c_return) { |event| note(event.event, event.self) if Array === event.self }
      end

      def start = @hook.enable(target_thread: Thread.current)

      def stop = @hook.disable

      # The length of the longest list that is being iterated, or 0.
      def records = @lists.map { |list| list.size }.max || 0

      private

      def note(event, list)
        if event == :c_return
          @lists.pop if @lists.last.equal?(list)
        elsif ::ActiveRecord::Base === list[0]
          @lists << list
        end
      end
    end
  end
end
