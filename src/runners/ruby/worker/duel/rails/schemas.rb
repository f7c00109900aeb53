# frozen_string_literal: true

module Duel
  module Rails
    # Makes the tables of a booted application in its empty databases.
    module Schemas
      class << self
        def load
          tasks.migrations_paths = ::ActiveRecord::Migrator.migrations_paths = ::Rails.application.paths["db/migrate"].to_a
          ::ActiveRecord::Migration.verbose = false
          ::ActiveRecord::Base.configurations.configs_for(env_name: ::Rails.env).each { |database| load_schema(database) }
          ::ActiveRecord::Base.establish_connection
          ::ActiveRecord::Base.descendants.each(&:reset_column_information)
        end

        private

        def tasks = ::ActiveRecord::Tasks::DatabaseTasks

        # Migrations that the schema file has yet to record are run too. The file is not written.
        def load_schema(database)
          ::ActiveRecord::Base.establish_connection(database)
          format = database.try(:schema_format) || ::ActiveRecord.schema_format
          file = tasks.schema_dump_path(database, format)
          tasks.load_schema(database, format, file) if file && File.exist?(file) && !ignored?(file)
          pool = ::ActiveRecord::Base.connection_pool
          (pool.try(:migration_context) || pool.connection.migration_context).migrate
        end

        # A schema file that git ignores may be stale, and the baseline has none. Both sides then run the migrations.
        def ignored?(file) = system("git", "check-ignore", "--quiet", "--", file.to_s, err: File::NULL)
      end
    end
  end
end
