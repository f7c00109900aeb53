# frozen_string_literal: true

module Duel
  module Redis
    # Starts a server that lasts as long as a worker or a version.
    module Server
      PROGRAM = Servers::Program.new(%w[redis-server valkey-server], apt: "redis-server", brew: "redis")

      SETTINGS = {"save" => "", "appendonly" => false, "daemonize" => false}.freeze

      class << self
        # Returns its URL.
        def start(resource, server:, settings:, tcp:, root:)
          folder = Servers.private_folder(resource, "redis")
          listen = tcp ? {"bind" => Servers::LOOPBACK, "port" => resource.port} : {"port" => 0, "unixsocket" => "#{folder}/redis.sock"}
          url = tcp ? "redis://#{listen.values.join(":")}/0" : "unix://#{listen["unixsocket"]}"
          arguments = {**SETTINGS, "dir" => folder, **settings, **listen}.flat_map { |name, value| ["--#{name.tr("_", "-")}", *words(value)] }
          resource.spawn(PROGRAM.find(resource, server, root), *arguments, stop_signal: "KILL")
          resource.wait_until("Redis to start") { Client.ready?(url) }
          url
        end

        private

        def words(value) = [value].flatten.map { |word| {true => "yes", false => "no"}.fetch(word, word) }
      end
    end
  end
end
