# frozen_string_literal: true

module Duel
  module DSL
    # What +duel_load+ defines at one concurrency. The engine runs it.
    class LoadBenchmark
      REQUEST = %r{\A\s*(?:([A-Za-z]+)\s+)?(/\S*)\s*\z}
      STATUSES = 100..599
      MOST_CONNECTIONS = 1024

      OPTIONS = {
        server: Rule::TEXT,
        concurrency: Rule.new("a whole number from 1 to #{MOST_CONNECTIONS}, or a list of them") do |value|
          [value].flatten.then { |list| list.any? && list.all? { |item| item.is_a?(Integer) && item.between?(1, MOST_CONNECTIONS) } }
        end,
        headers: Rule.new("a Hash") { |value| value.is_a?(Hash) },
        json: Rule.new("any value") { true },
        status: Rule.new("an HTTP status, a Range of them, or a list of either") do |value|
          [value].flatten.then { |list| list.any? && list.all? { |item| (item.is_a?(Integer) || item.is_a?(Range)) && STATUSES.any?(item) } }
        end,
        limit: Rule::LIMIT, notice: Rule::LIMIT
      }.freeze

      def self.each_concurrency(name, request, options)
        options = Rule.check_all(OPTIONS, options.compact, "duel_load")
        raise Error, "duel_load #{name.inspect} needs server:, the command that starts one on $PORT" unless options[:server]

        [options.fetch(:concurrency, 1)].flatten.each { |concurrency| yield new(name, request, concurrency, options) }
        nil
      end

      attr_reader :name

      def initialize(name, request, concurrency, options)
        @name = "#{name} (c=#{concurrency})"
        @concurrency = concurrency
        @options = options
        @request = REQUEST.match(request.to_s)
        raise Error, "duel_load needs a method and a path, such as \"GET /items\", not #{request.inspect}" unless @request
      end

      def to_h
        {
          kind: "load", name:, limit: @options[:limit], notice: @options[:notice], server: @options[:server].to_s, concurrency: @concurrency,
          method: (@request[1] || "GET").upcase, path: @request[2], headers:, body:, statuses:
        }
      end

      private

      def headers
        given = @options.fetch(:headers, {}).to_h { |key, value| [key.to_s.downcase, value.to_s] }
        body ? {"content-type" => "application/json"}.merge(given) : given
      end

      # A String is taken to be JSON already.
      def body
        json = @options[:json]
        (json.nil? || json.is_a?(String)) ? json : Wire.generate(json)
      end

      def statuses = [@options.fetch(:status, 200..399)].flatten.map { |good| STATUSES.grep(good).minmax }
    end
  end
end
