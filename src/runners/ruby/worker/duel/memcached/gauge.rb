# frozen_string_literal: true

module Duel
  module Memcached
    # Reads the server's statistics, and leaves out what the reading itself costs it.
    class Gauge
      # The statistics that add up to each label. The server counts add, replace, append, prepend and cas as set.
      PARTS = {
        "memcached_operations" => {
          "get" => %w[cmd_get], "set" => %w[cmd_set], "touch" => %w[cmd_touch], "flush" => %w[cmd_flush],
          "delete" => %w[delete_hits delete_misses], "incr" => %w[incr_hits incr_misses], "decr" => %w[decr_hits decr_misses]
        },
        "memcached_misses" => {"get" => %w[get_misses], "touch" => %w[touch_misses]},
        "memcached_bytes" => {"to the server" => %w[bytes_read], "from the server" => %w[bytes_written]}
      }.freeze

      WANTED = /^STAT (#{PARTS.values.flat_map(&:values).join("|")}) (\d+)/
      CALIBRATIONS = 9

      def initialize(address, cpu:)
        @client = Client.new(address)
        @readings = @replied = 0
        @reading_cpu = (reading_cpu if cpu)
      end

      def read
        reply = @client.stats
        stats = reply.scan(WANTED).to_h.transform_values(&:to_i)
        stats["bytes_read"] -= @readings * Client::STATS.bytesize
        stats["bytes_written"] -= @replied
        @readings += 1
        @replied += reply.bytesize
        parts = PARTS.transform_values { |labels| labels.transform_values { |names| stats.values_at(*names).sum } }
        totals = parts.transform_values { |amounts| amounts.values.sum }
        totals["memcached_cpu"] = cpu_in(reply) - @readings * @reading_cpu if @reading_cpu
        [totals, parts]
      end

      def growth(before, after) = after.to_h { |measure, amounts| [measure, Servers::Breakdown.difference(before[measure], amounts)] }

      def close = @client.close

      private

      def reading_cpu = Array.new(CALIBRATIONS + 1) { cpu_in(@client.stats) }.each_cons(2).map { |before, after| after - before }.min

      def cpu_in(reply) = reply.scan(/^STAT rusage_(?:user|system) (\d+)\.(\d{6})/).sum { |parts| parts.join.to_i }
    end
  end
end
