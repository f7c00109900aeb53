# frozen_string_literal: true

module Duel
  module Rails
    # Adapts an application as it boots. If it has no file for this environment, it uses production's. Settings are then
    # turned off that would contact other services, keep state after the process ends, or reject requests.
    class Environment
      # Cache stores that may stay, with the variable in which a plugin gives the worker a server for them.
      CACHE_SERVERS = {redis_cache_store: "DUEL_REDIS_URL", mem_cache_store: "DUEL_MEMCACHED_SERVERS"}.freeze

      # Makes +config_for+ read production's section of a file that has none for this environment.
      module Sections
        def config_for(name, env: ::Rails.env)
          file = name.is_a?(Pathname) ? name : "#{paths["config"].existent.first}/#{name}.yml"
          lacking = env == ::Rails.env && !Environment.sections_of(file).include?(env)
          super(name, env: lacking ? "production" : env)
        end
      end

      # Before Rails had a setting for YJIT, applications turned it on in an initializer.
      module NoYJIT
        def enable(**) = ::Rails.application.initialized? ? super : false
      end

      class << self
        # Whether the boot itself is not measured, as in a worker.
        attr_accessor :hurried
      end

      # Call it as the body of the application's class begins.
      def self.install(application)
        ENV["SECRET_KEY_BASE"] ||= "duel" * 16
        ::Rails::Application::Configuration.prepend(Connections) unless ENV.fetch("DUEL_RAILS_DATABASE").empty?
        environment = new(application)
        application.prepend(Sections) if environment.borrowed?
        application.initializer("duel.choose", before: :load_environment_config, group: :all) { environment.choose }
        application.initializer("duel.adapt", after: :load_environment_config, before: :load_environment_hook, group: :all) { environment.adapt }
      end

      # The top-level keys of a YAML file, whose ERB is better not run twice.
      def self.sections_of(file) = File.file?(file) ? File.read(file, mode: "r:bom|utf-8").scrub.scan(/^["']?([\w-]+)["']?:/).flatten : []

      def initialize(application)
        @application = application
        @borrowed = !application.find_root(application.called_from).join("config/environments/#{::Rails.env}.rb").exist?
      end

      def borrowed? = @borrowed

      def choose
        make_log_folder
        Credentials.choose(config)
        config.paths["config/environments"].glob = "production.rb" if borrowed?
      end

      def adapt
        config.eager_load = false if ENV.key?("DUEL_RAILS_POPULATING")
        read_time_zones_on_use if Environment.hurried
        config.cache_store = cache_store
        Assets.install(config, borrowed: borrowed?)
        Jobs.install if borrowed? || ENV["DUEL_RAILS_JOBS"] == "true"
        return unless borrowed?

        interpret
        admit_requests
        keep_inside
      end

      private

      def config = @application.config

      # Git ignores the folder, so a new checkout lacks it. Rails makes it for its own logger, but not for the application's.
      def make_log_folder = config.root.join("log").then { |folder| folder.mkpath if config.root.writable? && !folder.symlink? }

      # Reading every time zone ahead can take a quarter of a worker's boot. A zone is then read by the first call to use it.
      def read_time_zones_on_use = config.before_eager_load { config.eager_load_namespaces.delete(::TZInfo) }

      # With YJIT, each new worker would spend longer compiling Rails than booting it. RUBYOPT can still turn it on.
      def interpret
        config.yjit = false
        RubyVM::YJIT.singleton_class.prepend(NoYJIT) if defined?(RubyVM::YJIT.enable) && !ENV.key?("DUEL_JIT_POSTPONED")
      end

      # Rails' default file store would carry entries from one worker, and one run, to the next.
      def cache_store
        store, *arguments = config.cache_store
        stays = borrowed? ? store == :null_store : store != :file_store
        return config.cache_store if stays

        address = CACHE_SERVERS.key?(store) && ENV[CACHE_SERVERS[store]]
        return :memory_store unless address

        options = arguments.last.is_a?(Hash) ? arguments.last.except(:redis) : {}
        (store == :redis_cache_store) ? [store, options.merge(url: address)] : [store, address, options]
      end

      def admit_requests
        config.force_ssl = config.require_master_key = false
        config.hosts = []
        config.action_controller.allow_forgery_protection = false if config.respond_to?(:action_controller)
      end

      # Log lines are still formatted, because a change can add to that work.
      def keep_inside
        config.logger = ::ActiveSupport::TaggedLogging.new(::ActiveSupport::Logger.new(File.open(File::NULL, "w")))
        config.action_mailer.perform_deliveries = false if config.respond_to?(:action_mailer)
        config.after_initialize { ::ActionCable.server.config.cable = {adapter: "inline"}.with_indifferent_access } if config.respond_to?(:action_cable)
        store_uploads if config.respond_to?(:active_storage)
      end

      # Each service keeps its name, as records and models refer to it.
      def store_uploads
        names = [*config.active_storage.service&.to_s, *Environment.sections_of(config.root.join("config/storage.yml"))]
        disk = {"service" => "Disk", "root" => ENV.fetch("DUEL_RAILS_UPLOADS")}
        config.active_storage.service_configurations = names.to_h { |name| [name, disk] }
      end
    end
  end
end
