# frozen_string_literal: true

# The program that fills a version's empty databases, in its tree. Its arguments are the names of fixtures.

require_relative "data"
require_relative "data_file"
require_relative "schemas"

module Duel
  module Rails
    module Populate
      class << self
        def run(fixtures)
          require "./config/environment"
          return unless defined?(::ActiveRecord::Base)

          Schemas.load
          Jobs.keep
          seed = ENV["DUEL_RAILS_SEED"]&.to_i
          Chance.fix(seed) if seed
          load_fixtures(fixtures) if fixtures.any?
          ::Rails.application.load_seed if ENV["DUEL_RAILS_SEEDS"]
          DataFile.new(ENV["DUEL_RAILS_DATA"], seed).load if ENV["DUEL_RAILS_DATA"]
          Jobs.perform
          ::ActiveRecord::Base.connection_handler.connection_pool_list(:writing).each(&:disconnect!)
        end

        private

        def load_fixtures(names)
          require "active_record/fixtures"
          folders = Data::FIXTURE_FOLDERS.map { |folder| ::Rails.root.join(folder).to_s }
          found = folders.flat_map { |folder| Dir.glob("**/*.yml", base: folder) }.grep_v(%r{\Afiles/}).map { |file| file.delete_suffix(".yml") }
          names = found if names == ["all"]
          ::ActiveRecord::FixtureSet.create_fixtures(folders, present(names, found))
        end

        # The baseline may be older than a fixture.
        def present(names, found)
          missing = (names - found).first
          if missing && File.identical?(".", ENV.fetch("DUEL_CANDIDATE_ROOT", "."))
            abort "fixtures: of c.use :rails names #{missing}, and there is no #{missing}.yml in #{Data::FIXTURE_FOLDERS.join(" or ")}"
          end
          names & found
        end
      end
    end
  end
end

Duel::Rails::Failure.note { Duel::Rails::Populate.run(ARGV.slice!(0..)) }
