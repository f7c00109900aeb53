# frozen_string_literal: true

require "securerandom"

module Duel
  module Rails
    # Seeds the random sources that fixtures and seeds use. Each side's database is filled only once, so a chance
    # difference in the data would affect all its workers and be confirmed as a regression.
    module Chance
      RANDOM_KEY = /gen_random_uuid|uuid_generate_v4/

      class << self
        # Each source has its own generator, so that one more draw from one leaves the others alone.
        def fix(seed)
          srand(seed)
          secure = Random.new(seed + 1)
          SecureRandom.define_singleton_method(:gen_random) { |size| secure.bytes(size) }
          fix_keys(Random.new(seed + 2))
          ::ActiveRecord::Base.connection_pool.with_connection { |connection| fix_sql(connection, Random.new(seed + 3)) }
        end

        private

        # PostgreSQL's own UUIDs take no seed.
        def fix_keys(random)
          ::ActiveRecord::Base.before_create do
            self.id ||= random.uuid if RANDOM_KEY.match?(self.class.columns_hash[self.class.primary_key]&.default_function)
          end
        end

        # Makes <tt>ORDER BY RANDOM()</tt> repeatable.
        def fix_sql(connection, random)
          case ENV.fetch("DUEL_RAILS_DATABASE")
          when "sqlite" then connection.raw_connection.define_function("random") { random.rand(-2**63...2**63) }
          when "postgresql" then connection.execute("SELECT setseed(#{random.rand})")
          else connection.execute("SET rand_seed1 = #{random.rand(2**29)}, rand_seed2 = #{random.rand(2**29)}")
          end
        end
      end
    end
  end
end
