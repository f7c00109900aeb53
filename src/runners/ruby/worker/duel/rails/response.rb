# frozen_string_literal: true

module Duel
  module Rails
    # What the application answered to a Rack environment.
    class Response
      REDIRECTS = [300, 301, 302, 303, 307, 308].freeze
      LONGEST_TARGET = 200

      # A long value in a query or a fragment may be a token.
      LONG_VALUE = /([?&#][^=&#]*=)[^&#]{12,}/

      attr_reader :env, :status, :headers, :bytes

      # Calls the whole Rack stack, and reads the body to its end. The block, if there is one, gets each part of it.
      def initialize(env, &)
        @env = env
        @bytes = 0
        status, @headers, body = ::Rails.application.call(env)
        @status = status.to_i
        drain(body, &)
      end

      def redirect? = REDIRECTS.include?(status)

      # Before Rack 3, a header's name may be in any case.
      def header(name) = headers.find { |key, _| name.casecmp?(key) }&.last

      # Where a redirect leads, for a report. The application's own address is left out.
      def target
        return unless redirect?

        own = %r{\Ahttps?://#{Regexp.escape(env["HTTP_HOST"].to_s)}(?=/)}
        location = header("location").to_s.dup.force_encoding(Encoding::UTF_8).scrub
        location.sub(own, "").gsub(LONG_VALUE, '\1…').truncate(LONGEST_TARGET).presence || "nowhere"
      end

      # Its status, with where it leads or what the application raised.
      def summary
        cause = env["action_dispatch.exception"]
        "#{status}#{", a redirect to #{target}" if redirect?}#{yield if block_given?}#{". #{Duel.describe(cause)}" if cause}"
      end

      # A sentence with the alert that the application showed, or nil.
      def alert
        flash = env["action_dispatch.request.flash_hash"]
        text = flash && (flash[:alert] || flash[:error])
        ". It says: #{text}" if text
      end

      def to_h = {status:, redirect: target, bytes:}

      private

      # A body is either enumerated, or writes itself to a stream.
      def drain(body)
        writer = headers["rack.hijack"] || (body unless body.respond_to?(:each))
        (writer ? [written_by(writer)] : body).each do |part|
          @bytes += part.to_s.bytesize
          yield part if block_given?
        end
      ensure
        body.close if body.respond_to?(:close)
      end

      def written_by(writer) = StringIO.new("".b).tap { |stream| writer.call(stream) }.string
    end
  end
end
