# frozen_string_literal: true

require_relative "servers"

module Duel
  # Gives each worker a PostgreSQL server of its own, and measures what it is asked.
  module PostgreSQL
    autoload :Client, "#{__dir__}/postgresql/client"
    autoload :Gauge, "#{__dir__}/postgresql/gauge"
    autoload :Installation, "#{__dir__}/postgresql/installation"
    autoload :Portals, "#{__dir__}/postgresql/portals"
    autoload :Server, "#{__dir__}/postgresql/server"

    Duel.plugin(:postgresql, self)

    MEASURES = {
      "postgres_queries" => {unit: %w[query queries], empty_cache: true},
      "postgres_rows" => {unit: %w[row rows], fails: false},
      # A new column widens every row, and may double the few blocks of a small table.
      "postgres_blocks" => {unit: %w[block blocks], **Servers::SCANNED, tolerance: 4, strict: {kind: :ratio, floor: 1, limit: nil, notice: nil, tolerance: 0}},
      "postgres_time" => {kind: :ratio, unit: "µs", floor: 300}
    }.freeze

    class << self
      def configure(config, bin: nil, settings: {}, setup: nil, env: "DATABASE_URL", tcp: false)
        check = Servers::Options.new(:postgresql)
        options = {bin: check.path(:bin, bin), settings: check.settings(settings), tcp: check.flag(:tcp, tcp), root: config.root}
        variables = check.variables(env)
        config.prepare_defaults { |version| serverless(version, variables) }
        Servers.metric(config, MEASURES) { Gauge.new(socket) }
        Servers::Database.new(config, variables, check.scripts(:setup, setup)) { |version| Installation.new(version, **options) }
      end

      def url = Servers.address("DUEL_POSTGRESQL_URL", :postgresql)

      # Runs SQL on a connection of its own. Returns the rows of the last statement, as Arrays of Strings and nils.
      def execute(sql)
        Duel.unmeasured!("Duel::PostgreSQL.execute")
        Client.open(socket) { |client| client.execute(sql) }
      end

      # Puts the database back as the worker found it. Connections stay open.
      def reset
        Duel.unmeasured!("Duel::PostgreSQL.reset")
        Client.open(socket) { |client| client.rebuild(Servers::Database.scripts_in(File.dirname(socket))) }
        nil
      end

      private

      # A process that has no server from Duel must not connect to the user's own database.
      def serverless(version, variables)
        url = "postgresql://#{Servers.escape(Servers::NOWHERE)}/duel"
        {**["DUEL_POSTGRESQL_URL", *variables].product([url]).to_h, "PGHOST" => Servers::NOWHERE, "PGHOSTADDR" => "", **blank_service(version)}
      end

      # The settings of a service in PGSERVICE override PGHOST. An empty name is an error, so the variable cannot simply
      # be cleared.
      def blank_service(version)
        return {} unless version.env.key?("PGSERVICE")

        {"PGSERVICE" => "duel", "PGSERVICEFILE" => version.path("services").tap { |file| File.write(file, "[duel]\n") }}
      end

      def socket = Servers.address("DUEL_POSTGRESQL_SOCKET", :postgresql)
    end
  end
end
