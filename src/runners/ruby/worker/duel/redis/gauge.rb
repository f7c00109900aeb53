# frozen_string_literal: true

module Duel
  module Redis
    # Reads INFO, and leaves out what the reading itself costs the server.
    class Gauge
      # The server's CPU time is read first and last. The difference is the cost of this reading, which is subtracted.
      READ = ["INFO cpu", "INFO commandstats", "INFO stats", "INFO cpu"].freeze

      Reading = Struct.new(:calls, :microseconds)

      # +cache+ is a CacheTraffic, or nil.
      def initialize(url, cache)
        @cache = cache
        @client = Client.new(url)
        @readings = @round_trips = @cpu = 0
        @traffic = @cpu_left_at = nil
      end

      def read
        arrived, commands, stats, left = @client.call(*READ)
        reading = commands_in(commands)
        @cpu += cpu_in(arrived) - @cpu_left_at if @cpu_left_at
        @cpu_left_at = cpu_in(left)
        count_round_trips(stats)
        trips = {"redis_round_trips" => @round_trips && @round_trips - @cache&.round_trips.to_i, "redis_cache_round_trips" => @cache&.round_trips}
        [{"redis_commands" => reading.calls.values.sum, **trips, "redis_cpu" => @cpu}, reading]
      end

      def growth(before, after)
        calls = Servers::Breakdown.difference(before.calls, after.calls)
        microseconds = Servers::Breakdown.difference(before.microseconds, after.microseconds)
        {"redis_commands" => calls, "redis_round_trips" => calls, "redis_cpu" => microseconds}
      end

      def close = @client.close

      private

      def commands_in(info)
        reading = Reading.new({"INFO" => 0}, {})
        info.scan(/^cmdstat_([^:]+):calls=(\d+),usec=(\d+)/) do |name, calls, microseconds|
          name = name.upcase.tr("|", " ").force_encoding(Encoding::UTF_8)
          reading.calls[name] = calls.to_i
          reading.microseconds[name] = microseconds.to_i unless name == "INFO"
        end
        reading.calls["INFO"] -= @readings * READ.size
        @cache&.calls&.each { |name, calls| reading.calls[name.to_s.upcase] = reading.calls[name.to_s.upcase].to_i - calls }
        @readings += 1
        reading
      end

      # A long command takes several reads, and a long reply several writes, so the smaller count is the number of round
      # trips.
      def count_round_trips(info)
        traffic = %w[reads writes].map { |kind| info[/^total_#{kind}_processed:(\d+)/, 1]&.to_i }
        return @round_trips = nil unless traffic.all?

        @round_trips += traffic.zip(@traffic).map { |now, before| now - before - 1 }.min if @traffic
        @traffic = traffic
      end

      def cpu_in(info) = info.scan(/^used_cpu_(?:sys|user):(\d+)\.(\d{6})/).sum { |parts| parts.join.to_i }
    end
  end
end
