# frozen_string_literal: true

module Duel
  module MySQL
    # Reads the performance schema, on a connection whose own statements are not counted.
    class Gauge
      UNWATCHED = <<~SQL
        UPDATE threads SET instrumented = 'NO' WHERE processlist_id = CONNECTION_ID();
        SET group_concat_max_len = 1 << 30
      SQL

      # Times are in picoseconds.
      TOTALS = ["count_star", "sum_rows_sent + sum_rows_affected", "sum_rows_examined", "sum_timer_wait / 1e6"].freeze

      # Executions of prepared statements may have no digest, so the totals come from another table.
      READ = <<~SQL.freeze
        SELECT #{TOTALS.map { |total| "SUM(#{total})" }.join(", ")}, (
          SELECT GROUP_CONCAT(CONCAT_WS(' ', CONCAT(IFNULL(digest, '-'), '/', CRC32(IFNULL(schema_name, ''))), #{TOTALS.join(", ")}))
          FROM events_statements_summary_by_digest
        )
        FROM events_statements_summary_global_by_event_name
        WHERE count_star > 0 AND (event_name LIKE 'statement/sql/%' OR event_name = 'statement/com/Execute')
      SQL

      # The server counts a statement just after its client has the answer, so a reading polls until none is unfinished.
      # A statement that outlasts the polling belongs to another thread, and is counted when it ends.
      UNFINISHED = "SELECT 1 FROM events_statements_current WHERE end_event_id IS NULL LIMIT 1"
      LOOKS = 200
      PAUSE = 0.0005

      UNLISTED = "(prepared statements, whose text the server does not list)"

      Reading = Struct.new(:totals, :lines)

      def initialize(socket)
        @client = Client.new(socket, "performance_schema")
        @client.execute(UNWATCHED)
        @texts = {}
      end

      def read
        LOOKS.times { @client.execute(UNFINISHED).empty? ? break : sleep(PAUSE) }
        *counts, time, listing = @client.execute(READ).first
        counts, lines = Servers::Breakdown.less_cache_traffic(counts, listing.to_s.split(",")) { |key| text_of(key) }
        totals = MEASURES.keys.zip([*counts, time.to_f]).to_h
        [totals, Reading.new(totals, lines)]
      end

      def growth(before, after)
        growth = Servers::Breakdown.of_statements(MEASURES.keys, before.lines, after.lines) { |key| text_of(key) }
        rest = Servers::Breakdown.difference(before.totals, after.totals).to_h { |measure, total| [measure, total - growth[measure].values.sum] }
        rest.each { |measure, amount| growth[measure][UNLISTED] += amount } if rest["mysql_queries"] >= 1
        growth
      end

      def close = @client.close

      private

      def text_of(key)
        digest = key[%r{[^/]+}]
        learn_texts unless @texts.key?(digest)
        @texts[digest] ||= "(more kinds of statement than the server lists)"
      end

      # The server writes `items` . `id` IN ( ? , ... ).
      def learn_texts
        @client.execute("SELECT digest, digest_text FROM events_statements_summary_by_digest WHERE digest IS NOT NULL").each do |digest, sql|
          @texts[digest] ||= Servers::Breakdown.shorten(sql.scrub.gsub(/`(\w+)`/, '\1').gsub(/ (?=[,)]|\. )|(?<=\(| \.) /, ""))
        end
      end
    end
  end
end
