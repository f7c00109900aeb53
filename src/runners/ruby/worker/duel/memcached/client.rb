# frozen_string_literal: true

module Duel
  module Memcached
    # Speaks the little of the text protocol that the plugin needs.
    class Client < Servers::Link
      STATS = "stats\r\n"

      def initialize(address) = super("Memcached", address)

      # The socket exists before the server can answer on it, so this sends a real request.
      def ready? = stats

      def stats
        write(STATS)
        read_through("END\r\n")
      end

      def flush
        write("flush_all\r\n")
        answer = read_through("\r\n").chomp
        raise Failed, "Memcached: #{answer}" unless answer == "OK"
      end
    end
  end
end
