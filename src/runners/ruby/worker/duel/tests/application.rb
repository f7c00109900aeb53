# frozen_string_literal: true

require_relative "../rails/preload"
require_relative "../rails/schemas"

module Duel
  module Tests
    # Prepares the Rails application that the tests boot. It keeps its test environment, but gets empty databases from
    # the engine in place of those in config/database.yml.
    module Application
      # Sees the databases that the application asks for, before they are replaced.
      module Choice
        def replace(section)
          Application.choose_database(section)
          super
        end
      end

      # Sees the application's class as its body begins.
      module Arrival
        def install(application)
          super
          Application.adapt(application)
        end
      end

      module Boot
        def initialize!(...) = super.tap { Application.finish_boot }
      end

      class << self
        # The block sends an event to the engine, and returns the reply.
        def prepare(recorder, &engine)
          @recorder = recorder
          @engine = engine
          Rails::Connections.singleton_class.prepend(Choice)
          Rails::Environment.singleton_class.prepend(Arrival)
          # A JIT would replace the methods that show a loop, and the counts do not depend on it.
          RubyVM::YJIT.define_singleton_method(:enable) { |**| false } if defined?(RubyVM::YJIT)
        end

        def booted? = @booted == true

        # As in Rails, a database's own url comes first, and then DATABASE_URL.
        def choose_database(section)
          return if @chosen

          first = (section.is_a?(Hash) && section.values.all?(Hash)) ? section.values.first : section
          first = {"url" => first} unless first.is_a?(Hash)
          url = [first["url"], ENV["DATABASE_URL"]].find { |given| !given.to_s.empty? }
          @chosen = ENV.update(@engine.call(event: "database", adapter: (url.to_s[/\A[\w-]+(?=:)/] || first["adapter"]).to_s).fetch("env"))
        end

        # Models may read their tables as they load, so eager loading waits until there are tables.
        def adapt(application)
          application.prepend(Boot)
          application.initializer("duel.tests", after: "duel.adapt", before: :load_environment_hook, group: :all) do |app|
            Application.postpone_eager_load(app.config)
          end
        end

        def postpone_eager_load(config)
          @eager = config.eager_load
          config.eager_load = false
        end

        def finish_boot
          raise Failed, "The tests boot the #{::Rails.env} environment, and Duel runs only the test environment." unless ::Rails.env.test?

          load_schemas if defined?(::ActiveRecord::Base)
          ::Rails.application.eager_load! if (::Rails.application.config.eager_load = @eager)
          @recorder.install
          @booted = true
        end

        # A test that runs again must not find the fragments that it cached before. Any other store may be the user's.
        def empty_cache
          ::Rails.cache.clear if booted? && ::Rails.cache.is_a?(::ActiveSupport::Cache::MemoryStore)
        end

        private

        # Migrations may load and alter models, so they run in a child.
        def load_schemas
          ::ActiveRecord::Base.connection_handler.clear_all_connections!(:all)
          ::ActiveRecord.maintain_test_schema = false
          @engine.call(event: "schema")
          _, status = Process.wait2(fork { load_schemas_and_exit })
          exit!(1) unless status.success?
          ::ActiveRecord::Base.descendants.reject(&:abstract_class?).each(&:reset_column_information)
          @engine.call(event: "step")
        end

        def load_schemas_and_exit
          Rails::Schemas.load
          ::ActiveRecord::Base.connection_handler.clear_all_connections!(:all)
          exit!(0)
        rescue *FAULTS => error
          warn "The schema did not load: #{Duel.describe(error)}"
        ensure
          exit!(1)
        end
      end
    end
  end
end
