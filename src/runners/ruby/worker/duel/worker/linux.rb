# frozen_string_literal: true

module Duel
  module Worker
    # System calls that Ruby has no method for. Each returns nil where it cannot be made.
    module Linux
      NUMBERS = {
        "x86_64" => {sched_setaffinity: 203, sched_getaffinity: 204, perf_event_open: 298, getrusage: 98},
        "aarch64" => {sched_setaffinity: 122, sched_getaffinity: 123, perf_event_open: 241, getrusage: 165}
      }[RUBY_PLATFORM[/\A(\w+)-linux/, 1]]
      MASK_BYTES = 128

      # See getrusage(2).
      RUSAGE_THREAD = 1
      RUSAGE_BYTES = 144
      VOLUNTARY_SWITCHES_AT = 128

      class << self
        def call(name, *arguments)
          verbose, $VERBOSE = $VERBOSE, nil
          # Kernel#syscall refuses a String with a zero byte, so it gets the address.
          syscall(NUMBERS.fetch(name), *arguments.map { |argument| argument.is_a?(String) ? [argument].pack("P").unpack1("J") : argument }) if NUMBERS
        rescue SystemCallError, NotImplementedError
          nil
        ensure
          $VERBOSE = verbose
        end

        # How often this thread has given up its core to wait for something.
        def waits
          usage = "\0".b * RUSAGE_BYTES
          call(:getrusage, RUSAGE_THREAD, usage) && usage.unpack1("q", offset: VOLUNTARY_SWITCHES_AT)
        end

        # Keeps this thread on the +index+th of the cores it may use, for the block. A nil leaves it free.
        def on_core(index)
          allowed = "\0".b * MASK_BYTES
          return yield unless index && call(:sched_getaffinity, 0, MASK_BYTES, allowed)

          bits = allowed.unpack1("b*")
          core = -1
          (index % bits.count("1") + 1).times { core = bits.index("1", core + 1) }
          begin
            call(:sched_setaffinity, 0, MASK_BYTES, ["#{"0" * core}1"].pack("b*").ljust(MASK_BYTES, "\0"))
            yield
          ensure
            call(:sched_setaffinity, 0, MASK_BYTES, allowed)
          end
        end
      end
    end
  end
end
