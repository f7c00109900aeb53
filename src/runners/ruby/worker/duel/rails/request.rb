# frozen_string_literal: true

module Duel
  module Rails
    # One request, sent through the application's whole Rack stack with no server.
    class Request
      HASH = Rule.new("a Hash") { |value| value.is_a?(Hash) }
      OPTIONS = {params: HASH.or_nil, headers: HASH.or_nil, **Duel::DSL::LoadBenchmark::OPTIONS.slice(:json, :status)}.freeze
      JSON_HEADERS = {"Content-Type" => "application/json", "Accept" => "application/json"}.freeze

      # Rack's names that have no HTTP_ in front.
      BARE = /\A(?:CONTENT_TYPE|CONTENT_LENGTH|REMOTE_ADDR|HTTP_\w+)\z/

      def initialize(line, **options)
        @params, @json, headers, status = Rule.check_all(OPTIONS, options, "duel_request").values_at(:params, :json, :headers, :status)
        parts = Duel::DSL::LoadBenchmark::REQUEST.match(line.to_s)
        raise Error, "duel_request needs a name, and then a method and a path such as \"GET /orders\", not #{line.inspect}" unless parts
        raise Error, "duel_request takes params: or json:, and not both" unless @params.nil? || @json.nil?

        @method = (parts[1] || "GET").upcase
        @path = parts[2]
        @headers = (@json.nil? ? {} : JSON_HEADERS).merge(headers || {})
        @statuses = [status || (200..399)].flatten
        @outcomes = Hash.new { |outcomes, code| outcomes[code] = "status #{code}" }
      end

      # A Rack environment that the caller may change. The encoding is done once, as it is not the application's work.
      def env
        @template ||= template
        @template.transform_values { |value| value.is_a?(String) ? value.dup : value }.tap { |env| env["rack.input"] = StringIO.new(@body) }
      end

      # Reads the whole response, and says what its status was.
      def perform(env)
        status, _headers, body = ::Rails.application.call(env)
        drain(body)
        refuse(status, env) unless @statuses.any? { |good| good === status }
        @outcomes[status]
      end

      private

      def template
        require "rack/mock"
        input = @json.is_a?(String) ? @json : ::ActiveSupport::JSON.encode(@json) unless @json.nil?
        path = @path.b.gsub(/[^!-~]/n) { |byte| format("%%%02X", byte.ord) }
        env = ::Rack::MockRequest.env_for("#{origin}#{path}", {method: @method, params: @params, input:}.compact)
        @body = env["rack.input"]&.read.to_s.b.freeze
        env.merge("HTTP_HOST" => env["SERVER_NAME"], "REMOTE_ADDR" => "127.0.0.1", **@headers.to_h { |name, value| [rack_name(name), value.to_s] })
      end

      # Returns an origin that the application will neither redirect nor refuse.
      def origin
        config = ::Rails.application.config
        "#{config.force_ssl ? "https" : "http"}://#{Array(config.hosts).grep(String).first&.delete_prefix(".") || "localhost"}"
      end

      def rack_name(header) = header.to_s.upcase.tr("-", "_").then { |name| BARE.match?(name) ? name : "HTTP_#{name}" }

      def drain(body)
        body.respond_to?(:each) ? body.each {} : body.call(StringIO.new)
      ensure
        body.close if body.respond_to?(:close)
      end

      def refuse(status, env)
        cause = env["action_dispatch.exception"]
        raise Failed, "#{@method} #{@path} answered #{status}, and status: is #{@statuses.join(", ")}#{". #{Duel.describe(cause)}" if cause}"
      end
    end
  end
end
