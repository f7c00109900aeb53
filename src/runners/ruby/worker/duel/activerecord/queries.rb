# frozen_string_literal: true

require_relative "../statements"

module Duel
  module ActiveRecord
    # Counts Active Record's statements and records. Queries for the schema are left out, because they run only once.
    class Queries < Events
      COUNTS = {
        "active_record_queries" => {unit: %w[query queries], empty_cache: true},
        "active_record_cached_queries" => {unit: %w[query queries], empty_cache: true},
        "active_record_transactions" => {unit: %w[transaction transactions]},
        "active_record_instantiations" => {unit: %w[record records], fails: false}
      }.freeze
      TIME = {"active_record_query_time" => {kind: :ratio, unit: "µs", floor: 300}}.freeze

      # Under a rollback hook, a transaction is a savepoint.
      OPENING = /\A\s*(?:BEGIN|SAVEPOINT|START)\b/i

      class << self
        attr_reader :measures, :ignore

        def with(ignore:, timed:)
          Class.new(self) do
            @measures = timed ? COUNTS.merge(TIME) : COUNTS
            @ignore = ignore
          end
        end
      end

      private

      def subscribe
        @timed = settings.key?("active_record_query_time")
        on("sql.active_record") { |payload, seconds| statement(payload, seconds) unless ignored?(payload) }
        on("instantiation.active_record") { |payload| note("active_record_instantiations", payload[:class_name], payload[:record_count]) }
      end

      def ignored?(payload) = payload[:name] == "SCHEMA" || payload[:sql].include?(Servers::CACHE_TABLE) || self.class.ignore&.call(payload)

      def statement(payload, seconds)
        sql = payload[:sql]
        if payload[:cached]
          note("active_record_cached_queries", sql)
        elsif payload[:name] == "TRANSACTION"
          note("active_record_transactions", "BEGIN") if OPENING.match?(sql)
        else
          note("active_record_queries", sql)
          note("active_record_query_time", sql, seconds * 1e6) if @timed
        end
      end

      def label(_measure, subject) = Statements.normalize(subject)
    end
  end
end
