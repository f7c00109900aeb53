# frozen_string_literal: true

module Duel
  module Rails
    # Replaces the databases of config/database.yml with Duel's, in the application's configuration. Each gets a url,
    # which no variable can override, and none keeps an address of its own.
    module Connections
      ADAPTERS = {"sqlite" => /sqlite/, "postgresql" => /postg/, "mysql2" => /mysql|trilogy/, "trilogy" => /mysql|trilogy/}.freeze
      ADDRESS = /\A(url|host|hostaddr|port|socket|service|database|dbname|user|username|password|ssl.*|tls.*)\z/

      # The settings that mean the same to every adapter.
      PORTABLE = %w[pool max_connections migrations_paths schema_dump replica database_tasks].freeze

      def database_configuration
        written = paths["config/database"].existent.any? ? super : {}
        {::Rails.env.to_s => Connections.replace(written.fetch(::Rails.env) { written["production"] } || {})}
      end

      class << self
        def replace(section)
          named = (section.is_a?(Hash) && section.any? && section.values.all?(Hash)) ? section : {"primary" => section}
          writer = named.keys.first
          named.to_h do |name, settings|
            settings = {} unless settings.is_a?(Hash)
            writer = name unless settings["replica"]
            [name, kept(settings).merge("url" => url(writer))]
          end
        end

        private

        def kind = ENV.fetch("DUEL_RAILS_DATABASE")

        def kept(settings)
          ADAPTERS.fetch(kind).match?(settings["adapter"].to_s) ? settings.reject { |key, _| ADDRESS.match?(key) } : settings.slice(*PORTABLE)
        end

        # A server has one database, which they all share.
        def url(name)
          case kind
          when "sqlite" then "sqlite3:#{sqlite_folder}/#{name}.sqlite3"
          when "postgresql" then ENV.fetch("DUEL_POSTGRESQL_URL")
          else ENV.fetch("DUEL_MYSQL_URL")
          end
        end

        def sqlite_folder = ENV.fetch("DUEL_RAILS_SQLITE") { ENV.fetch("DUEL_RAILS_SQLITE_SPARE") }
      end
    end
  end
end
