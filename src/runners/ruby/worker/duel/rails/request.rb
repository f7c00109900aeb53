# frozen_string_literal: true

module Duel
  module Rails
    # One request, sent through the application's whole Rack stack with no server.
    class Request
      HASH = Rule.new("a Hash") { |value| value.is_a?(Hash) }
      OPTIONS = {params: HASH.or_nil, headers: HASH.or_nil, **Duel::DSL::LoadBenchmark::OPTIONS.slice(:json, :status)}.freeze
      JSON_HEADERS = {"Content-Type" => "application/json", "Accept" => "application/json"}.freeze
      USUAL_STATUSES = [200..399].freeze
      READING = %w[GET HEAD].freeze
      OUTCOMES = Hash.new { |outcomes, status| outcomes[status] = "status #{status}" }

      # Rack's names that have no HTTP_ in front.
      BARE = /\A(?:CONTENT_TYPE|CONTENT_LENGTH|REMOTE_ADDR|HTTP_\w+)\z/

      def self.escape(path) = path.b.gsub(/[^!-~]/n) { |byte| format("%%%02X", byte.ord) }

      def initialize(line, **options)
        @params, @json, headers, status = Rule.check_all(OPTIONS, options, "duel_request").values_at(:params, :json, :headers, :status)
        parts = Duel::DSL::LoadBenchmark::REQUEST.match(line.to_s)
        raise Error, "duel_request needs a name, and then a method and a path such as \"GET /orders\", not #{line.inspect}" unless parts
        raise Error, "duel_request takes params: or json:, and not both" unless @params.nil? || @json.nil?

        @method = (parts[1] || "GET").upcase
        @path = parts[2]
        @headers = (@json.nil? ? {} : JSON_HEADERS).merge(headers || {})
        @statuses = status && [status].flatten
      end

      # A Rack environment that the caller may change. The encoding is done once, as it is not the application's work.
      def env
        @template ||= template
        @template.transform_values { |value| value.is_a?(String) ? value.dup : value }.tap { |env| env["rack.input"] = StringIO.new(@body) }
      end

      # Returns the Response, if its status is a wanted one.
      def perform(env)
        halts = Refusal.halts
        response = Duel.response = Response.new(env)
        check(response, halts)
        ResponseBytes.running&.add(response)
        Duel.outcome = OUTCOMES[response.status]
        response
      end

      def to_s = "#{@method} #{@path}"

      private

      def template
        require "rack/mock"
        input = @json.is_a?(String) ? @json : ::ActiveSupport::JSON.encode(@json) unless @json.nil?
        env = ::Rack::MockRequest.env_for("#{origin}#{Request.escape(@path)}", {method: @method, params: @params, input:}.compact)
        @body = env["rack.input"]&.read.to_s.b.freeze
        env.merge("HTTP_HOST" => env["SERVER_NAME"], "REMOTE_ADDR" => "127.0.0.1", **@headers.to_h { |name, value| [rack_name(name), value.to_s] })
      end

      # Returns an origin that the application will neither redirect nor refuse.
      def origin
        config = ::Rails.application.config
        "#{config.force_ssl ? "https" : "http"}://#{Array(config.hosts).grep(String).first&.delete_prefix(".") || "localhost"}"
      end

      def rack_name(header) = header.to_s.upcase.tr("-", "_").then { |name| BARE.match?(name) ? name : "HTTP_#{name}" }

      # A GET that redirects seldom does so on purpose: more often, nobody is signed in.
      def unwanted_redirect?(response, halts)
        return false if !response.redirect? || @statuses&.any? { |good| good === response.status }

        READING.include?(@method) || Refusal.of?(to_s, response, halts)
      end

      def check(response, halts)
        if unwanted_redirect?(response, halts)
          what, other_way = READING.include?(@method) ? ["page", ", request the target instead"] : ["action", nil]
          raise Objection, "#{self} redirects to #{response.target} (status #{response.status}), so the #{what} itself is not measured.\n" \
            "Sign in with duel_sign_in#{other_way}, or allow the redirect with status: #{response.status}"
        end
        statuses = @statuses || USUAL_STATUSES
        return if statuses.any? { |good| good === response.status }

        raise Failed, "#{self} answered #{response.summary { ", but the status: option expects #{statuses.join(", ")}" }}"
      end
    end
  end
end
