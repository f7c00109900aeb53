# frozen_string_literal: true

require_relative "servers"

module Duel
  # Gives each worker a MySQL or MariaDB server of its own, and measures what it is asked.
  module MySQL
    autoload :Certificate, "#{__dir__}/mysql/certificate"
    autoload :Client, "#{__dir__}/mysql/client"
    autoload :Gauge, "#{__dir__}/mysql/gauge"
    autoload :Installation, "#{__dir__}/mysql/installation"
    autoload :Server, "#{__dir__}/mysql/server"

    Duel.plugin(:mysql, self)

    MEASURES = {
      "mysql_queries" => {unit: %w[query queries], empty_cache: true},
      "mysql_rows" => {unit: %w[row rows], fails: false},
      "mysql_rows_examined" => {unit: %w[row rows], **Servers::SCANNED, strict: {limit: nil, notice: nil, tolerance: 0}},
      "mysql_time" => {kind: :ratio, unit: "µs", floor: 300}
    }.freeze

    class << self
      def configure(config, server: nil, settings: {}, sql: nil, env: "DATABASE_URL", scheme: "mysql2", tcp: false)
        check = Servers::Options.new(:mysql)
        options = {
          server: check.path(:server, server), settings: check.settings(settings), scheme: check.word(:scheme, scheme),
          tcp: check.flag(:tcp, tcp), root: config.root
        }
        variables = check.variables(env)
        # A process that has no server from Duel must not connect to the user's own database.
        config.prepare_defaults { ["DUEL_MYSQL_URL", *variables].product(["#{scheme}://localhost/duel?socket=#{Servers::NOWHERE}"]).to_h }
        Servers.metric(config, MEASURES) { Gauge.new(socket) }
        Servers::Database.new(config, variables, check.scripts(:sql, sql)) { |version| Installation.new(version, **options) }
      end

      def url = Servers.address("DUEL_MYSQL_URL", :mysql)

      def socket = Servers.address("DUEL_MYSQL_SOCKET", :mysql)

      # Runs SQL on a connection of its own. Returns the rows of the last statement, as Arrays of Strings and nils.
      def execute(sql)
        Duel.unmeasured!("Duel::MySQL.execute")
        Client.open(socket) { |client| client.execute(sql) }
      end

      # Puts the database back as the worker found it. Connections stay open.
      def reset
        Duel.unmeasured!("Duel::MySQL.reset")
        Client.open(socket) { |client| client.rebuild(Servers::Database.scripts_in(File.dirname(socket))) }
        nil
      end
    end
  end
end
