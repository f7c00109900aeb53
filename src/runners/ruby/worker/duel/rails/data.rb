# frozen_string_literal: true

module Duel
  module Rails
    # Gives each worker a database with its version's schema and data.
    class Data
      POPULATE = "#{__dir__}/populate.rb"
      USUAL_FILE = "duel/rails_data.rb"
      FIXTURE_FOLDERS = %w[test/fixtures spec/fixtures].freeze

      # A database server's time is judged only where it is a sizeable share of a request. The usual absolute floor
      # would need samples of about twenty requests, which would leave too few samples in a round.
      SERVER_TIME = {floor: 0, cpu_floor: 0.25}.freeze

      def self.reset(database)
        case database
        when "sqlite" then SQLite.reset
        when "postgresql" then PostgreSQL.reset
        when "mysql2", "trilogy" then MySQL.reset
        else raise Error, "Duel::Rails.reset_data works only in a worker of c.use :rails with a database"
        end
      end

      def initialize(database:, fixtures:, data:, seeds:, seed:, reset:)
        @database = database
        @fixtures = [*fixtures].flatten.map(&:to_s)
        @file = data
        @seeds = seeds
        @seed = seed
        needing = {fixtures: @fixtures.any?, data: (true if data), seeds:, reset:}.key(true)
        raise Error, "#{needing}: of c.use :rails needs a database, and database: is nil" if needing && !database
      end

      # +options+ are for the database's plugin.
      def provide(config, options)
        config.watch |= FIXTURE_FOLDERS if @fixtures.any?
        @file = USUAL_FILE if @file.nil? && File.file?("#{config.root}/#{USUAL_FILE}")
        config.prepare(:version) { |version| {"DUEL_RAILS_UPLOADS" => version.dir} }
        store(config, options)&.populate { |version, env| populate(version, env) }
      end

      private

      def store(config, options)
        case @database
        when :postgresql then config.use(:postgresql, **options).tap { config.measure("postgres_time", **SERVER_TIME) }
        when :mysql2, :trilogy then config.use(:mysql, scheme: @database.to_s, **options).tap { config.measure("mysql_time", **SERVER_TIME) }
        else
          Rule.check_all(OPTIONS, options, "c.use :rails")
          SQLite.new(config) if @database
        end
      end

      def populate(version, env)
        plan = {"DUEL_RAILS_POPULATING" => "1", "DUEL_RAILS_SEEDS" => @seeds || nil, "DUEL_RAILS_SEED" => @seed, "DUEL_RAILS_DATA" => @file || nil}
        Failure.explain(version) { |noting| version.run(env.merge(plan, noting), version.ruby, "-rduel", POPULATE, *@fixtures, log: "database.log") }
      end
    end
  end
end
