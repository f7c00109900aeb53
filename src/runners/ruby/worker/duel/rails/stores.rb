# frozen_string_literal: true

module Duel
  module Rails
    # Makes every Active Support cache store look empty for a while, by sending its calls to a stand-in in memory. The
    # stores themselves are not touched, so they stay warm, and need not be Duel's.
    module Stores
      CALLS = %i[
        fetch read write exist? delete fetch_multi read_multi write_multi delete_multi delete_matched increment decrement clear cleanup
      ].freeze

      # A session that is kept in a cache store cannot be computed again.
      SESSION = "_session_id:"

      @stand_ins = {}.compare_by_identity
      @detours = {}
      @hit = false

      class << self
        # Starts to note whether measured code finds something in a cache.
        def watch
          events = ::ActiveSupport::Notifications
          events.monotonic_subscribe("cache_read.active_support") { |_, _, _, _, payload| @hit ||= Duel.measuring? && payload[:hit] }
          events.monotonic_subscribe("cache_read_multi.active_support") { |_, _, _, _, payload| @hit ||= Duel.measuring? && payload[:hits].present? }
          self
        end

        # Whether it has found something since this was last asked.
        def hit? = @hit.present?.tap { @hit = false }

        # The detours exist only within the block, so that they add nothing to a timing.
        def emptied(calls = CALLS)
          added = detours.product(calls).reject { |detour, call| detour.method_defined?(call) }
          added.each { |detour, call| divert(detour, call) }
          yield
        ensure
          added&.each { |detour, call| detour.remove_method(call) }
          empty_again
        end

        def empty_again = @stand_ins.clear

        # Nil for a call that is to reach the store itself.
        def stand_in_for(store, key)
          return if @stand_ins.value?(store) || (key.is_a?(String) && key.start_with?(SESSION))

          @stand_ins[store] ||= ::ActiveSupport::Cache::MemoryStore.new(size: Float::INFINITY)
        end

        private

        def detours
          ::ActiveSupport::Cache::Store.descendants.map { |store| @detours[store] ||= Module.new.tap { |detour| store.prepend(detour) } }
        end

        def divert(detour, call)
          detour.define_method(call) do |*arguments, &block|
            stand_in = Stores.stand_in_for(self, arguments.first)
            stand_in ? stand_in.public_send(call, *arguments, &block) : super(*arguments, &block)
          end
          detour.send(:ruby2_keywords, call)
        end
      end
    end
  end
end
