# frozen_string_literal: true

module Duel
  # Counts Active Record's queries to any database, and the records that it instantiates from the results.
  module ActiveRecord
    autoload :Events, "#{__dir__}/activerecord/events"
    autoload :Queries, "#{__dir__}/activerecord/queries"

    Duel.plugin(:activerecord, self)

    IGNORE = Rule.new("a lambda of a query's payload") { |value| value.respond_to?(:call) }.or_nil

    def self.configure(config, ignore: nil, query_time: false)
      config.metric(Queries.with(
        ignore: IGNORE.check(ignore, "ignore: of c.use :activerecord"),
        timed: Rule::FLAG.check(query_time, "query_time: of c.use :activerecord")
      ))
      nil
    end
  end
end
