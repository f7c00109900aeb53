# frozen_string_literal: true

require_relative "excerpt"

module Duel
  class Resource
    # A process that a prepare block started, in a group of its own so that stopping it stops all that it started.
    class Child
      GRACE_SECONDS = 5
      # Enough for a stack overflow's whole backtrace. A server's log may be far longer.
      READ_BYTES = 16 << 20

      attr_reader :pid

      def initialize(site, env, command, log, stop_signal, options)
        raise Error, "stop_signal: must name a signal, not #{stop_signal.inspect}" unless signal?(stop_signal)

        @site = site
        @command = command.join(" ")
        @log = log
        @stop_signal = stop_signal
        File.open(log, "a") do |file|
          @log_start = file.size
          @pid = Process.spawn(env, *command, in: File::NULL, out: file, err: file, unsetenv_others: true, pgroup: true, **options)
        end
        @waiter = Process.detach(pid)
        site.watch(pid)
      end

      def wait = @waiter.join

      def ended? = !@waiter.alive?

      def success? = @waiter.value&.success?

      def output(from = @log_start) = File.file?(@log) ? File.binread(@log, nil, from).to_s.force_encoding(Encoding::UTF_8).scrub : ""

      def log_end = Excerpt.new(output([@log_start, File.size?(@log).to_i - READ_BYTES].max)).to_s

      # Describes how the process ended, with the end of its log.
      def account
        status = @waiter.value
        how = status&.signaled? ? "was killed by SIG#{Signal.signame(status.termsig)}" : "exited with status #{status&.exitstatus}"
        "#{@command} #{how}\n#{log_end}".rstrip
      end

      # Whether the process, or one that it left behind, is still there.
      def lingers? = signal(0)

      def stop
        @waiter.join(GRACE_SECONDS) if signal(@stop_signal)
        signal("KILL")
        wait
        @site.forget(pid)
      end

      private

      def signal?(name) = name.is_a?(Integer) || Signal.list.key?(name.to_s.delete_prefix("SIG"))

      def signal(name)
        Process.kill(name, -pid)
      rescue Errno::ESRCH, Errno::EPERM
        false
      end
    end
  end
end
