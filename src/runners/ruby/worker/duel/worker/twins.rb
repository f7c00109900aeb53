# frozen_string_literal: true

module Duel
  module Worker
    # Forks two workers from this Ruby, so that they share its address layout and hash seed.
    module Twins
      CHANNELS = [3, 4].freeze
      OUTPUTS = [5, 6].freeze

      class << self
        # Yields, in each twin, its channel's descriptor and its baton. Prints how each twin ended, as "INDEX HOW".
        def run(&)
          pipes = [IO.pipe, IO.pipe]
          pids = [0, 1].map { |index| fork { become(index, pipes, &) } }
          pipes.flatten.each(&:close)
          (CHANNELS + OUTPUTS).each { |fd| IO.for_fd(fd).close }
          2.times do
            pid, status = Process.wait2
            $stdout.syswrite("#{pids.index(pid)} #{describe(status)}\n")
          end
          exit!(0)
        end

        private

        def become(index, pipes)
          other = 1 - index
          output = IO.for_fd(OUTPUTS[index], "w")
          [$stdout, $stderr].each { |stream| stream.reopen(output).sync = true }
          [output, IO.for_fd(CHANNELS[other]), IO.for_fd(OUTPUTS[other]), pipes[index][1], pipes[other][0]].each(&:close)
          yield CHANNELS[index], Baton.new(pipes[index][0], pipes[other][1])
        end

        def describe(status)
          status.signaled? ? "was killed by SIG#{Signal.signame(status.termsig)}" : "exited with status #{status.exitstatus}"
        end
      end
    end
  end
end
