# frozen_string_literal: true

require_relative "rails/dsl"
require_relative "rails/preload"

module Duel
  # Boots each version of a Rails application on a database of its own, and benchmarks requests to it.
  module Rails
    autoload :Activity, "#{__dir__}/rails/activity"
    autoload :Data, "#{__dir__}/rails/data"
    autoload :Refusal, "#{__dir__}/rails/refusal"
    autoload :Request, "#{__dir__}/rails/request"
    autoload :Response, "#{__dir__}/rails/response"
    autoload :ResponseBytes, "#{__dir__}/rails/response_bytes"
    autoload :Routes, "#{__dir__}/rails/routes"
    autoload :SignIn, "#{__dir__}/rails/sign_in"
    autoload :SQLite, "#{__dir__}/rails/sqlite"
    autoload :Stores, "#{__dir__}/rails/stores"
    autoload :Survey, "#{__dir__}/rails/survey"
    autoload :Transactions, "#{__dir__}/rails/transactions"

    Duel.plugin(:rails, self)

    # An +around_iteration+ hook that undoes the iteration's writes, in every database.
    ROLLBACK = ->(iteration) { Transactions.undone(&iteration) }

    NAME = Rule.new("a name") { |value| (value.is_a?(String) || value.is_a?(Symbol)) && value.match?(%r{\A[\w/-]+\z}) }
    OPTIONS = {
      database: Rule.one_of(:sqlite, :postgresql, :mysql2, :trilogy, nil),
      fixtures: Rule.new(":all, or names of fixtures") { |value| [value].flatten.all? { |name| name.is_a?(Symbol) || Rule.text?(name) } }.or_nil,
      data: Rule.new("a file's path, or false") { |value| value == false || Rule.text?(value) }.or_nil,
      seeds: Rule::FLAG, seed: Rule.new("a whole number") { |value| value.is_a?(Integer) }.or_nil, reset: Rule::FLAG, jobs: Rule::FLAG,
      environment: NAME, bundle: Rule::FLAG, active_record: Rule::FLAG, query_time: Rule::FLAG
    }.freeze
    DEFAULTS = {
      database: :sqlite, fixtures: nil, data: nil, seeds: false, seed: 42, reset: false, jobs: true, environment: "benchmark", bundle: true,
      active_record: true, query_time: false
    }.freeze

    class << self
      def configure(config, **given)
        options = DEFAULTS.merge(Rule.check_all(OPTIONS, given.slice(*OPTIONS.keys), "c.use :rails"))
        raise Error, "c.use :rails needs a Rails application, and there is no config/environment.rb" unless File.file?("#{config.root}/config/environment.rb")

        arrange_versions(config, **options)
        Data.new(**options.slice(:database, :fixtures, :data, :seeds, :seed, :reset)).provide(config, given.except(*OPTIONS.keys))
        arrange_workers(config, **options)
        tolerate_cache_traffic(config)
        nil
      end

      # Puts the databases back as the worker found them.
      def reset_data
        Duel.unmeasured!("Duel::Rails.reset_data")
        Data.reset(ENV["DUEL_RAILS_DATABASE"])
        SignIn.forget_all
        nil
      end

      private

      def arrange_versions(config, environment:, bundle:, **options)
        config.watch |= %w[app config db]
        # Without the built stylesheets and scripts, the baseline would fail every page, and each would be skipped.
        config.copy |= ["config/database.yml", "config/environments/#{environment}.rb", "app/assets/builds"]
        config.shared_bundle = true unless bundle
        config.prepare(:version) { |version| Litter.provide(version) }
        config.prepare(:version) { |version| variables(version, environment.to_s, **options) }
      end

      # Through RUBYOPT, the application boots alike in a worker, a +duel_process+ and the server of a +duel_load+.
      def variables(version, environment, database:, jobs:, **)
        groups = [*version.env["RAILS_GROUPS"], *("production" unless File.exist?("#{version.root}/config/environments/#{environment}.rb"))]
        {
          "RAILS_ENV" => environment, "RAILS_GROUPS" => groups.join(","),
          "DUEL_RAILS_DATABASE" => database.to_s, "DUEL_RAILS_JOBS" => jobs.to_s,
          "DUEL_RAILS_PASSWORDS" => version.path("passwords").tap { |folder| Dir.mkdir(folder, 0o700) },
          "RUBYLIB" => [*version.env["RUBYLIB"], HOME].join(File::PATH_SEPARATOR),
          "RUBYOPT" => [*version.env["RUBYOPT"], "-rduel/rails/preload"].join(" "),
          # Bootsnap checks each cache entry against its file, so the sides can share the entries of their gems, and
          # neither starts with a warmer cache.
          "BOOTSNAP_CACHE_DIR" => version.cached(["bootsnap", version.ruby]) {}
        }
      end

      def arrange_workers(config, jobs:, reset:, active_record:, query_time:, **)
        config.load { |root| boot(root) }
        config.use(:activerecord, **(query_time ? {query_time:} : {})) if active_record
        config.metric(Activity)
        config.metric(ResponseBytes)
        config.before_sample { reset_data } if reset
        config.setup { Jobs.keep }
        config.after_iterations { Jobs.perform } if jobs
        config.after_iterations { Stores.empty_again }
      end

      # All that Memcached does is cache traffic. Redis has other uses too, so its gauge counts the cache's share apart.
      def tolerate_cache_traffic(config)
        %w[operations misses bytes].each { |count| config.measures.suggest("memcached_#{count}", fails: false) }
        %w[memcached_cpu redis_cpu].each { |time| config.measures.suggest(time, Data::SERVER_TIME) }
      end

      def boot(root)
        Environment.hurried = true
        require "#{root}/config/environment"
        Jobs.keep
        if defined?(::ActiveSupport::Notifications)
          Duel.cache = Stores.watch
          Refusal.watch
        end
        # A production server does this before it forks. It also makes the garbage collection before each sample much
        # shorter.
        Process.warmup if Process.respond_to?(:warmup)
      end
    end
  end
end
