# frozen_string_literal: true

require_relative "scans"

module Duel
  module Rails
    # SQLite's counterpart of a server plugin: a version's files are filled once, and each worker gets a copy.
    class SQLite
      # Writes the filled files over the worker's through its own connections, which stay open.
      def self.reset
        Transactions.pools.each do |pool|
          filled = ::SQLite3::Database.new(File.join(ENV.fetch("DUEL_RAILS_SQLITE_FILLED"), File.basename(pool.db_config.database)))
          pool.with_connection { |connection| restore(filled, connection) }
        ensure
          filled&.close
        end
      end

      def self.restore(filled, connection)
        backup = ::SQLite3::Backup.new(connection.raw_connection, "main", filled, "main")
        done = backup.step(-1) == ::SQLite3::Constants::ErrorCode::DONE
        raise Failed, "Duel::Rails.reset_data found the database locked. Is a transaction open?" unless done
      ensure
        backup&.finish
        connection.enable_lazy_transactions!
      end
      private_class_method :restore

      def initialize(config)
        @config = config
        config.metric(Scans)
      end

      # The block gets a version, and the variables that name its empty databases.
      def populate
        @config.prepare(:version) do |version|
          filled = version.path("filled").tap { |folder| Dir.mkdir(folder) }
          yield version, {"DUEL_RAILS_SQLITE" => filled}
          {"DUEL_RAILS_SQLITE_FILLED" => filled, "DUEL_RAILS_SQLITE_SPARE" => copy(filled, version)}
        end
        @config.prepare(:worker) { |worker| {"DUEL_RAILS_SQLITE" => copy(worker.env.fetch("DUEL_RAILS_SQLITE_FILLED"), worker)} }
      end

      private

      def copy(folder, resource)
        Dir.each_child(folder) { |name| IO.copy_stream(File.join(folder, name), resource.path(name)) }
        resource.dir
      end
    end
  end
end
