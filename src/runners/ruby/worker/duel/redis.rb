# frozen_string_literal: true

require_relative "servers"

module Duel
  # Gives each worker a Redis server of its own, and measures what it is asked.
  module Redis
    autoload :CacheTraffic, "#{__dir__}/redis/cache_traffic"
    autoload :Client, "#{__dir__}/redis/client"
    autoload :Gauge, "#{__dir__}/redis/gauge"
    autoload :Server, "#{__dir__}/redis/server"

    Duel.plugin(:redis, self)

    MEASURES = {
      "redis_commands" => {unit: %w[command commands]},
      "redis_round_trips" => {unit: ["round trip", "round trips"]},
      "redis_cache_round_trips" => {unit: ["round trip", "round trips"], fails: false},
      "redis_cpu" => {kind: :ratio, unit: "µs", floor: 300}
    }.freeze

    class << self
      def configure(config, server: nil, settings: {}, env: "REDIS_URL", tcp: false)
        check = Servers::Options.new(:redis)
        options = {server: check.path(:server, server), settings: check.settings(settings), tcp: check.flag(:tcp, tcp), root: config.root}
        variables = ["DUEL_REDIS_URL", *check.variables(env)]
        Servers.provide(config, variables) { |resource| Server.start(resource, **options) }
        Servers.metric(config, MEASURES) { Gauge.new(url, (CacheTraffic.watch(url) if config.plugins.names.include?(:rails))) }
      end

      def url = Servers.address("DUEL_REDIS_URL", :redis)

      # Empties every database. Connections and loaded scripts stay.
      def reset
        Duel.unmeasured!("Duel::Redis.reset")
        Client.open(url) { |client| client.call("FLUSHALL") }
        nil
      end
    end
  end
end
