# frozen_string_literal: true

module Duel
  module Worker
    # Lets two workers take turns by passing a token (the baton) directly, without asking the engine each time. If the
    # other worker dies or hangs, this one carries on alone, so the engine learns which side is at fault.
    class Baton
      attr_accessor :timeout

      def initialize(from_other, to_other)
        @from_other = from_other
        @to_other = to_other
        @byte = +""
        @alone = @stalled = false
      end

      # Whether the other worker kept the baton for longer than the timeout.
      def stalled? = @stalled

      def pass
        @to_other.syswrite(".") unless @alone
      rescue SystemCallError
        @alone = true
      end

      def wait
        return if @alone

        if IO.select([@from_other], nil, nil, timeout)
          @from_other.sysread(1, @byte)
        else
          @alone = @stalled = true
        end
      rescue EOFError, SystemCallError
        @alone = true
      end

      # Returns when both workers have come this far.
      def meet
        pass
        wait
      end
    end
  end
end
