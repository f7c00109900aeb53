# frozen_string_literal: true

module Duel
  module Memcached
    # Starts a server that lasts as long as a worker or a version.
    module Server
      PROGRAM = Servers::Program.new(%w[memcached], apt: "memcached", brew: "memcached")

      # With one thread, the server has counted a reply's bytes before it reads the next request from any connection.
      # Memcached requires --user when it runs as root, and ignores it otherwise.
      ARGUMENTS = %w[--threads=1 --udp-port=0 --user=root --extended=no_lru_crawler,no_lru_maintainer].freeze

      # Returns its address.
      def self.start(resource, server:, args:, tcp:, root:)
        address = tcp ? "#{Servers::LOOPBACK}:#{resource.port}" : "#{Servers.private_folder(resource, "memcached")}/memcached.sock"
        resource.spawn(PROGRAM.find(resource, server, root), *ARGUMENTS, *args, tcp ? "--listen" : "--unix-socket", address, stop_signal: "KILL")
        resource.wait_until("Memcached to start") { Client.ready?(address) }
        address
      end
    end
  end
end
