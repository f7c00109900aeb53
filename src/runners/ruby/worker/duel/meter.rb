# frozen_string_literal: true

module Duel
  # Takes the built-in measures, and adds them up over the measured parts of a sample. Starting and stopping allocate
  # nothing.
  class Meter
    CPU = Process::CLOCK_PROCESS_CPUTIME_ID
    WALL = Process::CLOCK_MONOTONIC
    COUNTS_OBJECTS = RUBY_ENGINE == "ruby"
    DRAIN_NANOSECONDS = 1_000_000_000

    # The CPU time, in nanoseconds, of the child processes that have been waited for.
    def self.children_cpu(times = Process.times)
      ((times.cutime + times.cstime) * 1e9).round
    end

    # +instructions+ is a counter that answers +read+, on a machine that has one.
    def initialize(instructions: nil)
      @counter = instructions
      @restless = []
      reset
    end

    def reset
      @cpu = @wall = @allocations = @instructions = @collecting = 0
      @running = false
    end

    def running? = @running

    def start
      @running = true
      @collecting -= collecting
      @cpu -= Meter.children_cpu
      @instructions -= @counter.read if @counter
      @allocations -= allocated
      @wall -= now(WALL)
      @cpu -= now(CPU)
    end

    def stop
      @cpu += now(CPU)
      @wall += now(WALL)
      @allocations += allocated
      @instructions += @counter.read if @counter
      @cpu += Meter.children_cpu
      @collecting += collecting
      @running = false
    end

    # Lets threads that have work finish it, so that it is charged to the sample that caused it. Call before the last +stop+.
    def drain
      @allocations += allocated
      threads = Thread.list
      @allocations -= allocated
      return if threads.size == 1

      deadline = now(WALL) + DRAIN_NANOSECONDS
      while threads.any? { |thread| working?(thread) }
        # A thread that is always busy will never finish its work, so later samples do not wait for it.
        return @restless.concat(threads.select { |thread| working?(thread) }) if now(WALL) > deadline

        Thread.pass
      end
    end

    def totals
      totals = {"cpu" => @cpu, "wall" => @wall}
      totals["allocations"] = @allocations if COUNTS_OBJECTS
      totals["instructions"] = @instructions if @counter
      totals
    end

    # The nanoseconds of +cpu+ that went to collecting garbage.
    def collected = @collecting

    private

    def collecting = COUNTS_OBJECTS ? GC.total_time : 0

    def working?(thread) = !(thread.stop? || thread == Thread.current || @restless.include?(thread))

    def now(clock) = Process.clock_gettime(clock, :nanosecond)

    def allocated = COUNTS_OBJECTS ? GC.stat(:total_allocated_objects) : 0
  end
end
