# frozen_string_literal: true

module Duel
  module Worker
    # One of the kernel's performance counters, for this process and those it starts. See perf_event_open(2).
    class Counter
      # A type and an event of that type.
      INSTRUCTIONS = [0, 1].freeze

      ATTRIBUTE_BYTES = 64
      # inherit, exclude_kernel, exclude_hv: what a user without privileges may count.
      FLAGS = 1 << 1 | 1 << 5 | 1 << 6
      CLOSE_ON_EXEC = 8

      # Nil on a machine without that counter, as most virtual ones are.
      def self.open(event = INSTRUCTIONS)
        type, config = event
        attributes = [type, ATTRIBUTE_BYTES, config, 0, 0, 0, FLAGS].pack("LLQ5").ljust(ATTRIBUTE_BYTES, "\0")
        fd = Linux.call(:perf_event_open, attributes, 0, -1, -1, CLOSE_ON_EXEC)
        fd && new(IO.for_fd(fd, "rb"))
      end

      def initialize(io)
        @io = io
        @bytes = "\0".b * 8
      end

      def read = @io.sysread(8, @bytes).unpack1("Q")
    end
  end
end
