# frozen_string_literal: true

module Duel
  module Rails
    # Tells a request that was turned away from one that did its work and then redirected, as most POSTs do.
    module Refusal
      # The addresses of login pages. Those of a conference's /sessions/7 and a blog's /authors are not among them.
      LOGIN = %r{/(?:(?:log|sign)[-_]?(?:in|on)|(?:user_)?sessions?/new|auth(?:orize|enticate)?|sso)(?:\.html)?/?(?:[?#]|\z)}i
      LEAVING = /(log|sign)[-_]?(out|off)/i

      # Signing out, signing up and resetting a password lead to the login page when they work.
      LEADING_TO_LOGIN = %r{\ADELETE \S*(?:session|login)s?\b|#{LEAVING}|sign[-_]?up|regist|password}i

      @halts = 0

      class << self
        # How many times a +before_action+ has answered in the place of an action.
        attr_reader :halts

        def watch = ::ActiveSupport::Notifications.subscribe("halted_callback.action_controller") { @halts += 1 }

        # Whether a redirect came instead of the action's work. Warden leaves its options where Devise refuses a request.
        def of?(line, response, halts_before)
          return true if halts > halts_before || response.env.key?("warden.options")

          LOGIN.match?(response.header("location").to_s.scrub) && !LEADING_TO_LOGIN.match?(line)
        end
      end
    end
  end
end
