# frozen_string_literal: true

require_relative "servers"
require_relative "sql_text"
require_relative "profile/tree"

module Duel
  # A record of the SQL that Active Record sends, with the project's lines that sent it. src/causes/statements.ts compares
  # two such records. Recording takes time and allocates, so it must not overlap a sample whose figures are used.
  class Statements
    UNRECORDED = %w[SCHEMA TRANSACTION].freeze

    # Statements that differ only in their values get the same text, so an N+1 query is reported on one line.
    def self.normalize(sql) = Servers::Breakdown.shorten(SQLText.without_values(sql))

    # +foreign+ lists folders inside +root+ that hold other people's code.
    def initialize(root, foreign: defined?(Gem) ? Gem.path : [])
      @tree = Profile::Tree.new(root, foreign:)
      @counts = Hash.new(0)
    end

    # Records what is sent while the block runs, and returns the block's value.
    def record
      return yield unless defined?(::ActiveSupport::Notifications)

      subscriber = ::ActiveSupport::Notifications.subscribe("sql.active_record") { |*, payload| add(payload) }
      yield
    ensure
      ::ActiveSupport::Notifications.unsubscribe(subscriber) if subscriber
    end

    # Takes the payload of an sql.active_record notification, while the code that sent it is still on the stack.
    def add(payload)
      return if UNRECORDED.include?(payload[:name])

      @counts[[Statements.normalize(payload[:sql]), payload[:cached] ? true : false, @tree.node(caller_locations)]] += 1
    end

    # Each stack is a list of [file, line], from the innermost.
    def to_a = @counts.map { |(text, cached, node), count| {"text" => text, "cached" => cached, "count" => count, "stack" => @tree.lines(node)} }
  end
end
