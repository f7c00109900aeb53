# frozen_string_literal: true

require_relative "servers"

module Duel
  # Gives each worker a Memcached server of its own, and measures what it is asked.
  module Memcached
    autoload :Client, "#{__dir__}/memcached/client"
    autoload :Gauge, "#{__dir__}/memcached/gauge"
    autoload :Server, "#{__dir__}/memcached/server"

    Duel.plugin(:memcached, self)

    MEASURES = {
      "memcached_operations" => {unit: %w[operation operations]},
      "memcached_misses" => {unit: %w[miss misses]},
      # Replies hold serial numbers, which are a digit or two longer after more work in a hook.
      "memcached_bytes" => {unit: "B", tolerance: 8, limit: 1.05}
    }.freeze

    CPU = {"memcached_cpu" => {kind: :ratio, unit: "µs", floor: 300}}.freeze

    class << self
      def configure(config, server: nil, args: [], env: "MEMCACHE_SERVERS", cpu: false, tcp: false)
        check = Servers::Options.new(:memcached)
        options = {server: check.path(:server, server), args: check.words(:args, args), tcp: check.flag(:tcp, tcp), root: config.root}
        variables = ["DUEL_MEMCACHED_SERVERS", *check.variables(env)]
        measures = check.flag(:cpu, cpu) ? MEASURES.merge(CPU) : MEASURES
        Servers.provide(config, variables) { |resource| Server.start(resource, **options) }
        Servers.metric(config, measures) { Gauge.new(servers, cpu:) }
      end

      # A socket's path, or <tt>host:port</tt>.
      def servers = Servers.address("DUEL_MEMCACHED_SERVERS", :memcached)

      def flush
        Duel.unmeasured!("Duel::Memcached.flush")
        Client.open(servers, &:flush)
        nil
      end
    end
  end
end
