# frozen_string_literal: true

module Duel
  # Runs code in a child process, so that whatever it loads or defines stays out of this one.
  module Forked
    # The child ended without an answer. The message says how.
    class Ended < StandardError; end

    # Returns what the block does, which must not raise. A Ruby that cannot fork runs it in place.
    def self.call
      return yield unless Process.respond_to?(:fork)

      IO.pipe do |reader, writer|
        pid = fork do
          writer.binmode.write(Marshal.dump(yield))
        ensure
          exit!(0)
        end
        writer.close
        Marshal.load(reader.binmode).tap { Process.wait(pid) }
      rescue EOFError
        raise Ended, Process.wait2(pid).last.to_s.sub(/\Apid \d+ /, "")
      end
    end
  end
end
