# frozen_string_literal: true

module Duel
  module Redis
    # Counts what a Rails application's cache stores send to the worker's server. The server cannot tell those commands
    # from the others, and ordinary features add to them.
    class CacheTraffic
      STORE = "ActiveSupport::Cache::RedisCacheStore"
      INSIDE = :duel_inside_cache_store

      # The store makes its calls through this method. The block of a +fetch+ runs outside it.
      module Store
        private

        def failsafe(...)
          outer = Thread.current[INSIDE]
          Thread.current[INSIDE] = true
          super
        ensure
          Thread.current[INSIDE] = outer
        end
      end

      # A middleware of redis-client, on which the redis gem is built from version 5.
      module Middleware
        def call(command, config) = CacheTraffic.current.sending([command], config) { super }

        def call_pipelined(commands, config) = CacheTraffic.current.sending(commands, config) { super }
      end

      # For the client of version 4.
      module Processing
        def process(commands) = CacheTraffic.current.sending(commands, self) { super }
      end

      class << self
        attr_reader :current

        # Nil if the application has no such store.
        def watch(url)
          store = defined?(::ActiveSupport::Cache::Store) && ::ActiveSupport::Cache::Store.subclasses.find { |kind| kind.name == STORE }
          return unless store

          @current = new(url)
          store.prepend(Store)
          ::RedisClient.register(Middleware) if defined?(::RedisClient)
          ::Redis::Client.prepend(Processing) if defined?(::Redis::Client) && ::Redis::Client.method_defined?(:process)
          @current
        end
      end

      # +calls+ holds a count for each command's name, as the client wrote it.
      attr_reader :calls, :round_trips

      def initialize(url)
        @address = url.start_with?("unix:") ? url.delete_prefix("unix://") : url[%r{(\d+)/0\z}, 1].to_i
        @calls = Hash.new(0)
        @round_trips = 0
      end

      def sending(commands, destination)
        if Thread.current[INSIDE] && (destination.path || destination.port) == @address
          commands.each { |command| @calls[command.first] += 1 }
          @round_trips += 1
        end
        yield
      end
    end
  end
end
