# frozen_string_literal: true

module Duel
  module KV
    # The plugin's own connection to this worker's server, so that it works whichever client the project uses.
    class Client
      def initialize
        require "socket"
        @socket = UNIXSocket.new(ENV.fetch("DUEL_KV_SOCKET"))
      end

      def call(*words)
        @socket.puts(words.join(" "))
        @socket.gets.split
      end

      # How many of each command the server has had.
      def stats = call("STATS").each_slice(2).to_h.transform_values(&:to_i)

      def close = @socket.close
    end
  end
end
