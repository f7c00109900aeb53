# frozen_string_literal: true

require_relative "../sql_text"

module Duel
  module PostgreSQL
    # Reads pg_stat_statements, which has counted a statement by the time that its client has the answer.
    class Gauge
      # The server computes the totals. Each statement's line is parsed only if it has changed.
      READ = <<~SQL.freeze
        PREPARE reading AS
        SELECT sum(calls), sum(rows), sum(blocks), sum(time), string_agg(concat_ws(' ', queryid, calls, rows, blocks, time), ','),
          (#{Portals::WAITING})
        FROM (
          SELECT queryid, sum(calls) AS calls, sum(rows) AS rows, round(sum(total_plan_time + total_exec_time) * 1e6) / 1e3 AS time,
            sum(shared_blks_hit + shared_blks_read + local_blks_hit + local_blks_read + temp_blks_read + temp_blks_written) AS blocks
          FROM pg_stat_statements(false) GROUP BY queryid
        ) AS statements
      SQL

      # Statements that never repeat would make each reading slower, and would eventually push others out of the
      # server's table.
      MOST_STATEMENTS = 1000

      def initialize(socket)
        @client = Client.new(socket, "postgres")
        @client.execute(READ)
        @texts = {}
        @portals = Portals.new
      end

      def read
        *counts, time, listing, waiting = reading
        *counts, time, listing, _ = reading if @portals.close(waiting)
        lines = listing.to_s.split(",")
        @crowded = lines.size > MOST_STATEMENTS
        counts, lines = Servers::Breakdown.less_cache_traffic(counts, lines) { |id| text_of(id) }
        [MEASURES.keys.zip([*counts, time.to_f]).to_h, lines]
      end

      def growth(before, after)
        growth = Servers::Breakdown.of_statements(MEASURES.keys, before, after) { |id| text_of(id) }
        forget if @crowded
        growth
      end

      def close = @client.close

      private

      def reading = @client.execute("EXECUTE reading").first

      def text_of(id)
        learn_texts unless @texts.key?(id)
        @texts[id] ||= "(a statement that the server no longer lists)"
      end

      # The server leaves the values in statements such as SET and NOTIFY.
      def learn_texts
        @client.execute("SELECT queryid, query FROM pg_stat_statements").each { |id, sql| @texts[id] ||= Servers::Breakdown.shorten(SQLText.without_strings(sql)) }
      end

      def forget
        learn_texts
        @client.execute("SELECT pg_stat_statements_reset()")
        @crowded = false
      end
    end
  end
end
