# frozen_string_literal: true

require_relative "../activerecord"
require_relative "../statements"

module Duel
  module Rails
    # Counts SQLite's work for each of Active Record's statements, in every database. It reads SQLite's own counters
    # (https://sqlite.org/c3ref/c_stmtstatus_counter.html), which the sqlite3 gem exposes from 2.0.
    class Scans < ActiveRecord::Events
      ROWS = "sqlite_rows_scanned"
      STEPS = "sqlite_steps"

      # SQLite's counters have 32 bits, and run on for as long as Active Record keeps a statement prepared.
      COUNTER = 0xFFFF_FFFF

      # Prepended to SQLite3::Statement. Active Record steps through every statement until there is no more row.
      module Stepping
        def step
          scans = Scans.current or return super
          scans.stepping(self)
          super || scans.finished(self)
        end
      end

      class << self
        attr_accessor :current

        # SQLite counts a row as scanned only if no index narrows the search. When a statement falls back on a worse
        # index, only its steps show that. They get more room, as every column that is read takes a step for each row.
        def measures
          {ROWS => {unit: %w[row rows], **Servers::SCANNED}, STEPS => {unit: %w[step steps], limit: 3, notice: 2, tolerance: 2000, empty_cache: true}}
        end
      end

      def close
        Scans.current = nil
        super
      end

      def stop_sample = super.then { |totals| totals if Scans.current }

      def stepping(statement)
        @rows_before[statement] ||= rows_of(statement)
        @steps_before[statement] ||= statement.stat(:vm_steps)
      end

      def finished(statement)
        @rows += (rows_of(statement) - @rows_before.delete(statement)) & COUNTER
        @steps += (statement.stat(:vm_steps) - @steps_before.delete(statement)) & COUNTER
        nil
      end

      private

      def subscribe
        return unless counters?

        @rows = @steps = 0
        @rows_before, @steps_before = Array.new(2) { {}.compare_by_identity }
        ::SQLite3::Statement.prepend(Stepping)
        Scans.current = self
        @subscribers << ::ActiveSupport::Notifications.monotonic_subscribe("sql.active_record") { |_name, _from, _to, _id, payload| sent(payload) }
      end

      def counters?
        require "sqlite3"
        ::SQLite3::Statement.method_defined?(:stat)
      rescue LoadError
        false
      end

      # The text comes from the notification, because asking the statement for it would allocate.
      def sent(payload)
        if @listening && !Statements::UNRECORDED.include?(payload[:name])
          note(ROWS, payload[:sql], @rows) if @rows > 0
          note(STEPS, payload[:sql], @steps) if @steps > 0
        end
        @rows = @steps = 0
      end

      # For a join that has no index, SQLite reads the table into a temporary one.
      def rows_of(statement) = statement.stat(:fullscan_steps) + statement.stat(:autoindexes)

      def label(_measure, sql) = Statements.normalize(sql)
    end
  end
end
