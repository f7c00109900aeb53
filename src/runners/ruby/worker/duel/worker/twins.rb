# frozen_string_literal: true

module Duel
  module Worker
    # Forks two workers from this Ruby, so that they share its address layout and hash seed.
    class Twins
      # A pair's descriptors: one for reports, then the two channels, then the two outputs.
      DESCRIPTORS = 5

      def initialize(descriptors)
        @report = IO.for_fd(descriptors[0], "w")
        @channels = descriptors[1, 2]
        @outputs = descriptors[3, 2]
      end

      # Yields, in each twin, its channel's descriptor and its baton. Reports "group ID" for the process group that holds
      # the pair and all that it starts, and then "INDEX HOW" as each twin ends.
      def run(&)
        @report.syswrite("group #{Process.setsid}\n")
        pipes = [IO.pipe, IO.pipe]
        pids = [0, 1].map { |index| fork { become(index, pipes, &) } }
        pipes.flatten.each(&:close)
        (@channels + @outputs).each { |fd| IO.for_fd(fd).close }
        2.times do
          pid, status = Process.wait2
          @report.syswrite("#{pids.index(pid)} #{describe(status)}\n")
        end
      ensure
        exit!(0)
      end

      private

      def become(index, pipes)
        other = 1 - index
        output = IO.for_fd(@outputs[index], "w")
        [$stdout, $stderr].each { |stream| stream.reopen(output).sync = true }
        [@report, output, IO.for_fd(@channels[other]), IO.for_fd(@outputs[other]), pipes[index][1], pipes[other][0]].each(&:close)
        yield @channels[index], Baton.new(pipes[index][0], pipes[other][1])
      end

      def describe(status)
        status.signaled? ? "was killed by SIG#{Signal.signame(status.termsig)}" : "exited with status #{status.exitstatus}"
      end
    end
  end
end
