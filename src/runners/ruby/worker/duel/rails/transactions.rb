# frozen_string_literal: true

module Duel
  module Rails
    # Undoes writes as Rails' own tests do: in a transaction that the application's cannot join, so that those still
    # run their commit callbacks.
    module Transactions
      class << self
        def pools = defined?(::ActiveRecord::Base) ? ::ActiveRecord::Base.connection_handler.connection_pool_list(:writing) : []

        def undone
          held = []
          (pools - cache_pools).each { |pool| held << hold(pool) }
          yield
        ensure
          held.reverse_each { |pool| release(pool) }
        end

        private

        # Solid Cache would never be warm if its writes were undone.
        def cache_pools
          return [] unless defined?(::SolidCache::Store) && ::Rails.cache.is_a?(::SolidCache::Store)

          [::SolidCache::Record.connection_pool] - [::ActiveRecord::Base.connection_pool]
        end

        # Connections are pinned from Rails 7.2.
        def hold(pool)
          pool.respond_to?(:pin_connection!) ? pool.pin_connection!(true) : pool.connection.begin_transaction(joinable: false, _lazy: false)
          pool
        end

        def release(pool) = pool.respond_to?(:unpin_connection!) ? pool.unpin_connection! : pool.connection.rollback_transaction
      end
    end
  end
end
