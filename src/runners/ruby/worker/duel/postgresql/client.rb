# frozen_string_literal: true

module Duel
  module PostgreSQL
    # Speaks the simple query protocol to a server that trusts it. Its statements are left out of the statistics.
    class Client < Servers::Link
      USER = "duel"
      DATABASE = "duel"
      PROTOCOL = 3 << 16
      STARTING_UP = "57P03"

      # Recent versions of pg_dump write these lines, which only psql understands.
      PSQL_GUARDS = /^\\(?:un)?restrict \w+\r?$/n

      # A lock that is still held after this long belongs to a transaction that the benchmark left open.
      OPTIONS = "-c pg_stat_statements.track=none -c lock_timeout=10s -c client_min_messages=error"

      EMPTY = <<~SQL
        DO $$ DECLARE name text; BEGIN
          FOR name IN SELECT nspname FROM pg_namespace WHERE nspname !~ '^pg_' AND nspname <> 'information_schema' LOOP
            EXECUTE format('DROP SCHEMA %I CASCADE', name);
          END LOOP;
        END $$;
        CREATE SCHEMA public
      SQL

      FILLED_TABLES = <<~SQL
        SELECT oid::regclass FROM pg_catalog.pg_class
        WHERE relkind IN ('r', 'm') AND relpersistence <> 't' AND oid >= 16384 AND pg_catalog.pg_relation_size(oid) > 0
      SQL

      def initialize(socket, database = DATABASE)
        super("PostgreSQL", socket)
        fields = {user: USER, database:, client_encoding: "UTF8", options: OPTIONS}
        post("", [PROTOCOL, "#{fields.flatten.join("\0")}\0"].pack("NZ*"))
        results
      rescue Failed
        close
        raise
      end

      def execute(sql)
        raise Error, "SQL for PostgreSQL cannot hold a NUL character" if sql.b.include?("\0")

        post("Q", [sql.b.gsub(PSQL_GUARDS, "")].pack("Z*"))
        results
      end

      def rebuild(scripts)
        [EMPTY, *scripts].each { |script| execute(script) }
        analyze
      end

      # Does what autovacuum, which is off, would have done for the planner.
      def analyze
        tables = execute(FILLED_TABLES)
        execute("VACUUM (FREEZE, ANALYZE) #{tables.join(", ")}") if tables.any?
      end

      private

      def post(type, body) = write([type, body.bytesize + 4, body].pack("a*Na*"))

      def results
        rows, last, fault = [], [], nil
        loop do
          type, size = read(5).unpack("aN")
          body = read(size - 4)
          case type
          when "D" then rows << row(body)
          when "C" then last, rows = rows, []
          when "G" then post("f", "write the rows as INSERT statements, as pg_dump --inserts does\0")
          when "E" then fault = failure(body)
          when "Z" then return fault ? raise(fault) : last
          end
        end
      end

      def row(body)
        at = 2
        Array.new(body.unpack1("n")) do
          size = body.unpack1("l>", offset: at)
          at += 4 + [size, 0].max
          text(body.byteslice(at - size, size)) unless size.negative?
        end
      end

      # After a fatal error the server hangs up.
      def failure(body)
        fields = body.split("\0").to_h { |field| [field[0], text(field[1..]).scrub] }
        error = ((fields["C"] == STARTING_UP) ? Lost : Failed).new("PostgreSQL: #{fields.values_at("M", "D", "H").compact.join(". ")}")
        (fields["V"] == "ERROR") ? error : raise(error)
      end
    end
  end
end
