# frozen_string_literal: true

module Duel
  module Rails
    class SignIn
      # Signs in through the application's own pages. No message shows a field's value.
      class Login
        # What a session holds whether or not anyone is signed in.
        ANONYMOUS = %w[session_id _csrf_token flash].freeze

        def initialize(line, fields)
          verb, @path = Duel::DSL::LoadBenchmark::REQUEST.match(line.to_s).captures
          @verb = (verb || "GET").upcase
          @fields = fields
        end

        def sign_in(browser)
          pages = (@verb == "GET") ? fill_in(browser) : checked(browser, browser.follow(browser.visit(@verb, @path, @fields)), [{}, {}])
          browser.csrf_token = Form.document(pages.last).at_css("meta[name=csrf-token]")&.[]("content")
        end

        private

        # Fields that the first form lacks are looked for on the page after it, as when a password is asked for apart.
        def fill_in(browser)
          left = URI.decode_www_form(::Rack::Utils.build_nested_query(@fields)).to_h
          pages = browser.follow(browser.visit("GET", @path))
          refuse("GET #{@path} answered #{pages.last.response.summary}") unless pages.last.response.status.between?(200, 299)
          until left.empty?
            form = form_for(left.keys, pages.last)
            values, left = left.partition { |key, _| form.name_for(key) }.map(&:to_h)
            pages = send_form(browser, form, values, pages.last, left.keys)
          end
          pages
        end

        # A page may also have a form for signing up, which has more fields.
        def form_for(keys, page)
          forms = Form.all_on(page)
          fitting = forms.select { |form| keys.any? { |key| form.name_for(key) } }
          fitting.min_by { |form| [keys.count { |key| !form.name_for(key) }, form.names.size] } || refuse(no_field(keys.first, page.address.path, forms))
        end

        def no_field(key, path, forms)
          names = forms.flat_map(&:names).uniq
          return "#{path} has no form to fill in. To send the fields without one, give a method too, as in \"POST /session\"" if names.empty?

          "#{path} has no field named #{key}. It has #{names.join(", ")}"
        end

        def send_form(browser, form, values, page, later)
          path = browser.path_to(form.action, page) || refuse("the form on #{page.address.path} is sent to another host")
          before = state(browser, page)
          pages = browser.follow(browser.visit(form.verb, path, form.params(values)))
          return checked(browser, pages, before, form_again: shows?(form, values, pages.last)) if later.empty?
          return pages if Form.all_on(pages.last).any? { |other| later.any? { |key| other.name_for(key) } }

          refuse(no_field(later.first, page.address.path, [form]))
        end

        def shows?(form, values, page) = Form.all_on(page).any? { |other| other.action == form.action && values.keys.all? { |key| other.name_for(key) } }

        # +pages+ are the answer, and those that it redirects to. An error on the latter does not mean that it failed.
        def checked(browser, pages, before, form_again: false)
          answer = pages.first.response
          trouble = if form_again then ", and the form came back"
          elsif answer.status >= 400 then ""
          elsif pages.none? { |page| signed_in?(state(browser, page), before) } then ", and started no session"
          end
          trouble ? refuse("#{pages.first.request} answered #{answer.summary { trouble }}#{answer.alert}") : pages
        end

        # The cookies other than the session's own, and what the session holds.
        def state(browser, page)
          [browser.cookies.except(::Rails.application.config.session_options[:key]), page.response.env["rack.session"].to_h.except(*ANONYMOUS)]
        end

        def signed_in?(now, before) = now.zip(before).any? { |later, earlier| !(later <= earlier) }

        def refuse(reason) = raise(Refused, reason)
      end
    end
  end
end
