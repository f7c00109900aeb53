# frozen_string_literal: true

module Duel
  module Rails
    class SignIn
      # Visits the application's pages, and keeps the cookies that they set.
      class Browser
        MOST_REDIRECTS = 10
        EXPIRED = /;\s*(?:max-age=(?:0|-)|expires=[^;]*\b1970\b)/i

        # +address+ is a URI.
        Page = Struct.new(:request, :address, :response, :body)

        attr_reader :cookies

        # Sent with each request, as an application's scripts would.
        attr_writer :csrf_token

        def initialize
          @cookies = {}
          @cookie_header = @csrf_token = nil
        end

        def visit(method, path, params = nil)
          request = Request.new("#{method} #{path}", params:)
          env = identify(request.env)
          address = URI.parse(::Rack::Request.new(env).url)
          body = "".b
          response = Response.new(env) { |part| body << part.to_s.b }
          keep_cookies(response)
          Page.new(request, address, response, body.force_encoding(Encoding::UTF_8).scrub)
        end

        # +page+, and the pages that it redirects to within the application.
        def follow(page)
          pages = [page]
          while pages.size <= MOST_REDIRECTS && pages.last.response.redirect?
            path = path_to(pages.last.response.header("location"), pages.last) or break
            pages << visit("GET", path)
          end
          pages
        end

        # The path that a link on +page+ leads to. Nil if it is on another host.
        def path_to(link, page)
          address = page.address.merge(Request.escape(link.to_s.strip))
          address.request_uri if address.host == page.address.host
        end

        def identify(env)
          env["HTTP_COOKIE"] = [*env["HTTP_COOKIE"], *@cookie_header].join("; ")
          env["HTTP_X_CSRF_TOKEN"] ||= @csrf_token if @csrf_token
          env
        end

        # Before Rack 3, several cookies are lines of one String.
        def keep_cookies(response)
          Array(response.header("set-cookie")).flat_map { |lines| lines.split("\n") }.each do |cookie|
            name, value = cookie[/[^;]*/].strip.split("=", 2)
            EXPIRED.match?(cookie) ? @cookies.delete(name) : @cookies[name] = value
          end
          @cookie_header = @cookies.map { |name, value| "#{name}=#{value}" }.join("; ").presence
        end
      end
    end
  end
end
