# frozen_string_literal: true

require_relative "../statements"

module Duel
  module Tests
    # What one request did, with its jobs.
    class Request
      # One statement, as sent through one stack of the application's lines.
      Sent = Struct.new(:times, :cached, :variants, :records, :table, :preloads, :saving)

      NAME = /["`]?([\w$]+(?:["`]?\.["`]?[\w$]+)?)/
      TABLE = /\b(?:FROM|INTO|UPDATE) #{NAME}/i
      JOINED = /\bLEFT OUTER JOIN #{NAME}/

      # Active Record's methods that validate, save or destroy one record and run its callbacks.
      SAVING = %w[with_transaction_returning_status committed! before_committed!].freeze

      attr_accessor :action, :status, :allocations, :reached

      def initialize(tree)
        @tree = tree
        @allocations = 0
        @reached = false
        @sent = {}
      end

      # +payload+ is that of an sql.active_record notification. +records+ is the length of the longest list of records
      # that is being iterated.
      def add(payload, frames, records)
        return if Statements::UNRECORDED.include?(payload[:name])

        sql = payload[:sql].to_s.b
        sent = @sent[[Statements.normalize(sql), @tree.node(frames)]] ||= Sent.new(0, 0, {}, 0, sql[TABLE, 1], preloaded(sql, frames), saving?(frames))
        sent.times += 1
        sent.cached += 1 if payload[:cached]
        sent.variants[[sql, values(payload[:binds])].hash] = true
        sent.records = [sent.records, records].max
      end

      def to_h
        statements = @sent.map do |(text, node), sent|
          {text:, stack: @tree.lines(node), count: sent.times, variants: sent.variants.size, **sent.to_h.slice(:cached, :records, :table, :preloads, :saving)}
        end
        {action:, status:, allocations:, reached:, statements:}
      end

      private

      # The tables that a statement loads ahead of their use. +eager_load+ joins them, and gives the columns aliases.
      def preloaded(sql, frames)
        joined = sql.include?(" AS t0_r0") ? sql.scan(JOINED).flatten : []
        (frames.any? { |frame| frame.path&.include?("active_record/associations/preloader") }) ? [*sql[TABLE, 1], *joined] : joined
      end

      def saving?(frames) = frames.any? { |frame| SAVING.include?(frame.base_label) }

      def values(binds) = Array(binds).map { |bind| bind.respond_to?(:value_before_type_cast) ? bind.value_before_type_cast : bind }
    end
  end
end
