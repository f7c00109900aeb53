# frozen_string_literal: true

module Duel
  module MySQL
    # Speaks the text protocol, as a root that has no password.
    class Client < Servers::Link
      DATABASE = "duel"

      # LONG_PASSWORD, CONNECT_WITH_DB, PROTOCOL_41, SECURE_CONNECTION, MULTI_STATEMENTS, MULTI_RESULTS and PLUGIN_AUTH.
      CAPABILITIES = 0x1 | 0x8 | 0x200 | 0x8000 | 0x10000 | 0x20000 | 0x80000
      UTF8MB4 = 45
      QUERY = 3
      OK = 0
      NULL = 0xFB
      EOF = 0xFE
      ERROR = 0xFF
      MORE_RESULTS = 8
      LONGEST_PACKET = 0xFFFFFF
      LENGTH_BYTES = {0xFC => 2, 0xFD => 3, 0xFE => 8}.freeze

      # The mysql program needs these to tell where a trigger or a procedure ends. The server does not know them.
      DELIMITED = /^DELIMITER +(\S+)\s*$(.*?)(?:^DELIMITER +;\s*$|\z)/imn

      # A lock that is still held after ten seconds belongs to a transaction that the benchmark left open.
      EMPTY = "SET lock_wait_timeout = 10; DROP DATABASE #{DATABASE}; CREATE DATABASE #{DATABASE}; USE #{DATABASE}"

      TABLES = "SELECT table_name FROM information_schema.tables WHERE table_schema = '#{DATABASE}' AND table_type = 'BASE TABLE'"

      def initialize(socket, database = DATABASE)
        super("MySQL", socket)
        receive
        @sequence = 1
        post([CAPABILITIES, 1 << 30, UTF8MB4, "root", 0, database, "mysql_native_password"].pack("VVCx23Z*CZ*Z*"))
        post("") until receive.getbyte(0) == OK
      rescue Failed
        close
        raise
      end

      def execute(sql)
        sql = sql.b.gsub(DELIMITED) { $2.gsub(/#{Regexp.escape($1)}\s*$/n, ";") }
        return [] if sql.strip.empty?

        @sequence = 0
        post([QUERY, sql].pack("Ca*"))
        rows, status = result
        rows, status = result while status.anybits?(MORE_RESULTS)
        rows
      end

      def rebuild(scripts)
        [EMPTY, *scripts].each { |script| execute(script) }
        analyze
      end

      # Updates the query planner's statistics now, because background updates are turned off.
      def analyze
        tables = execute(TABLES).map { |(name)| "#{DATABASE}.`#{name.gsub("`", "``")}`" }
        execute("ANALYZE TABLE #{tables.join(", ")}") if tables.any?
      end

      private

      def post(payload)
        0.step(payload.bytesize, LONGEST_PACKET) do |at|
          part = payload.byteslice(at, LONGEST_PACKET)
          write([part.bytesize | (@sequence % 256) << 24, part].pack("Va*"))
          @sequence += 1
        end
      end

      def receive
        payload = packet
        payload << packet while @longest
        raise Failed, "MySQL: #{text(payload.byteslice(3..).sub(/\A#\w{5}/n, "")).scrub}" if payload.getbyte(0) == ERROR

        payload
      end

      def packet
        size, sequence = read(4).unpack1("V").divmod(1 << 24).reverse
        @sequence = sequence + 1
        @longest = size == LONGEST_PACKET
        read(size)
      end

      # The rows of one statement, and the server's status after it.
      def result
        first = receive
        return [[], first.unpack1("v", offset: length_at(first, length_at(first, 1).last).last)] if first.getbyte(0) == OK

        nil until last?(receive)
        rows = []
        until last?(payload = receive)
          rows << row(payload)
        end
        [rows, payload.unpack1("v", offset: 3)]
      end

      def last?(payload) = payload.getbyte(0) == EOF && payload.bytesize < 9

      def row(payload)
        values, at = [], 0
        while at < payload.bytesize
          size, at = length_at(payload, at)
          values << (size && text(payload.byteslice(at, size)))
          at += size.to_i
        end
        values
      end

      # Decodes the length at +at+, which is nil for NULL. Returns it with the position after it.
      def length_at(payload, at)
        first = payload.getbyte(at)
        bytes = LENGTH_BYTES[first] or return [(first unless first == NULL), at + 1]
        [payload.byteslice(at + 1, bytes).ljust(8, "\0").unpack1("Q<"), at + 1 + bytes]
      end
    end
  end
end
