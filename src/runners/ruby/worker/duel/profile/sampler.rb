# frozen_string_literal: true

module Duel
  module Profile
    # Where the time goes. A child process signals this one at short intervals, and each signal charges the time since
    # the last to the stack that it interrupted. Ruby handles a signal when a C method returns, which charges that
    # method to its caller. Unlike tracing, this slows no code more than other code, and leaves a JIT's work in use.
    class Sampler < Pass
      SIGNAL = "PROF"
      SHORTEST_PAUSE = 0.00005
      # Signals queue up during a long C call, and only the first has time to charge.
      LEAST_NS = 20_000
      DEEPEST = 500

      def start
        super
        @since = reading
      end

      def stop
        @owed += reading - @since
        @since = nil
        super
      end

      private

      def observe
        @clock = (@request.fetch("clock") == "wall") ? WALL : CPU
        @owed = 0
        @ticks = []
        ticking do
          warm_up if @request["warm"]
          sample
          sample until overdue?
        end
        {"ticks" => @ticks}
      end

      # After a fork, the first write to each page of memory is slow.
      def warm_up
        @run.sample(1, self) {}
        @ticks.clear
        @owed = 0
      end

      # The handler stays in place afterwards, as a late signal would otherwise end the process.
      def ticking
        trap(SIGNAL) { tick if @since }
        worker = Process.pid
        ticker = fork { signal(worker) }
        yield
      ensure
        @since = nil
        Process.kill(:KILL, ticker) && Process.wait(ticker) if ticker
      end

      def signal(worker)
        pause = [@request.fetch("pause", 0), SHORTEST_PAUSE].max
        Process.kill(SIGNAL, worker) while sleep(pause) && Process.ppid == worker
      ensure
        exit!
      end

      # A tick is [node, nanoseconds, signals].
      def tick
        spent = @owed + reading - @since
        return @ticks.last[2] += 1 if spent < LEAST_NS && !@ticks.empty?

        @ticks << [@tree.node(caller_locations(2, DEEPEST)), spent, 1]
        @owed = 0
        @since = reading
      end

      # Leaves out collections, which fall on whichever line happens to fill the heap.
      def reading = Process.clock_gettime(@clock, :nanosecond) - GC.total_time
    end
  end
end
