# frozen_string_literal: true

module Duel
  module Rails
    class SignIn
      # Signs in without a form. A block runs in a controller, behind the application's own middleware, which makes the
      # cookies. If the block itself sets none and leaves the session alone, it must return the user.
      class Direct
        PATH = "/duel/sign-in"

        # What Rails' authentication generator adds to ApplicationController, as do the applications that it came from.
        SESSION_STARTER = :start_new_session_for

        class << self
          def controller_class = "ApplicationController".safe_constantize || ::ActionController::Base

          def starts_sessions? = controller_class.private_method_defined?(SESSION_STARTER) || controller_class.method_defined?(SESSION_STARTER)

          # Whether a block needs only to return a user.
          def possible? = starts_sessions? || defined?(::Devise).present?
        end

        def initialize(block)
          @block = block
        end

        def sign_in(browser)
          @outcome = nil
          page = in_place_of_routes(->(env) { answer(env, browser) }) { browser.visit("GET", PATH) }
          raise @outcome if @outcome.is_a?(Exception)
          # Devise throws an inactive user out, past the block.
          raise Refused, "the application answered #{page.response.summary}#{page.response.alert}" unless @outcome
          raise Refused, "the application set no cookie. Give a token to duel_request in headers:" if browser.cookies.empty?
        end

        private

        # Devise learns its models from the routes, so those must have loaded.
        def in_place_of_routes(endpoint)
          ::Rails.application.try(:reload_routes_unless_loaded)
          routes = ::Rails.application.routes
          routes.define_singleton_method(:call) { |env| endpoint.call(env) }
          yield
        ensure
          routes&.singleton_class&.remove_method(:call)
        end

        def answer(env, browser)
          controller = controller_for(::ActionDispatch::Request.new(env))
          before = state(controller.request)
          user = controller.instance_exec(&@block)
          start_session(controller, user) if state(controller.request) == before
          browser.csrf_token = controller.send(:form_authenticity_token) if controller.try(:allow_forgery_protection)
          @outcome = :done
          controller.response.to_a
        rescue *FAULTS => error
          @outcome = error
          [500, {}, []]
        end

        def controller_for(request)
          Direct.controller_class.new.tap do |controller|
            controller.set_request!(request)
            controller.set_response!(controller.class.make_response!(request))
          end
        end

        def state(request) = [request.cookie_jar.to_hash.dup, request.session.to_h]

        def start_session(controller, user)
          raise Refused, "its block returned #{user.inspect}, and not a user. Is the user in the data?" unless user

          if defined?(::Devise) && ::Devise.mappings.each_value.any? { |mapping| user.is_a?(mapping.to) }
            controller.send(:sign_in, user)
          elsif Direct.starts_sessions?
            controller.send(SESSION_STARTER, user)
          else
            raise Refused, "Devise does not know #{user.class}, and ApplicationController has no #{SESSION_STARTER}. " \
              "Sign in inside the block, as in session[:user_id] = user.id, or through the form"
          end
        end
      end
    end
  end
end
