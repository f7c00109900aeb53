# frozen_string_literal: true

require_relative "../activerecord"

module Duel
  module Rails
    # Counts the templates that an application renders, and its use of the cache. Ordinary features add to these, so
    # their growth is only noticed.
    class Activity < ActiveRecord::Events
      # Matches the ids, digests and dates in cache keys. They are removed so that keys of one kind are reported on one
      # line.
      VARYING = /\h{16,}|\d+/

      def self.measures
        units = {
          "rails_views" => %w[view views], "rails_cache_reads" => %w[read reads],
          "rails_cache_misses" => %w[miss misses], "rails_cache_writes" => %w[write writes]
        }
        units.transform_values { |unit| {unit:, fails: false} }
      end

      private

      def subscribe
        %w[template partial layout].each { |kind| on("render_#{kind}.action_view") { |payload| note("rails_views", payload[:identifier]) } }
        on("render_collection.action_view") { |payload| note("rails_views", payload[:identifier], payload[:count].to_i - payload[:cache_hits].to_i) }
        on("cache_read.active_support") { |payload| read(payload[:key], 1, payload[:hit] ? 1 : 0) }
        on("cache_read_multi.active_support") { |payload| read(payload[:key].first, payload[:key].size, payload[:hits]&.size.to_i) }
        %w[write increment decrement].each { |kind| on("cache_#{kind}.active_support") { |payload| note("rails_cache_writes", payload[:key]) } }
        on("cache_write_multi.active_support") { |payload| payload[:key].each_key { |key| note("rails_cache_writes", key) } }
      end

      def read(key, count, hits)
        note("rails_cache_reads", key, count)
        note("rails_cache_misses", key, count - hits)
      end

      def label(measure, subject)
        return subject.to_s.delete_prefix("#{::Rails.root}/").sub(%r{\A/.*/gems/}, "") if measure == "rails_views"

        ::ActiveSupport::Cache.expand_cache_key(subject).scrub.gsub(VARYING, "?").squish.truncate(Servers::Breakdown::WIDTH)
      end
    end
  end
end
