# frozen_string_literal: true

module Duel
  module Redis
    # Starts a worker's server.
    module Server
      PROGRAM = Servers::Program.new(%w[redis-server valkey-server], apt: "redis-server", brew: "redis")

      SETTINGS = {"save" => "", "appendonly" => false, "daemonize" => false}.freeze

      class << self
        # Returns its URL.
        def start(worker, server:, settings:, tcp:, root:)
          folder = Servers.private_folder(worker, "redis")
          listen = tcp ? {"bind" => Servers::LOOPBACK, "port" => worker.port} : {"port" => 0, "unixsocket" => "#{folder}/redis.sock"}
          url = tcp ? "redis://#{listen.values.join(":")}/0" : "unix://#{listen["unixsocket"]}"
          arguments = {**SETTINGS, "dir" => folder, **settings, **listen}.flat_map { |name, value| ["--#{name.tr("_", "-")}", *words(value)] }
          worker.spawn(PROGRAM.find(worker, server, root), *arguments, stop_signal: "KILL")
          worker.wait_until("Redis to start") { Client.ready?(url) }
          url
        end

        private

        def words(value) = [value].flatten.map { |word| {true => "yes", false => "no"}.fetch(word, word) }
      end
    end
  end
end
