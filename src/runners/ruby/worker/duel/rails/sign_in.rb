# frozen_string_literal: true

require_relative "passwords"

module Duel
  module Rails
    # One user of the application, who is signed in once in each worker. Requests then carry that user's cookies.
    class SignIn
      autoload :Browser, "#{__dir__}/sign_in/browser"
      autoload :Direct, "#{__dir__}/sign_in/direct"
      autoload :Form, "#{__dir__}/sign_in/form"
      autoload :Login, "#{__dir__}/sign_in/login"

      # Says why the application did not sign the user in.
      class Refused < Failed; end

      @known = {}

      class << self
        # Files that sign in alike share one session.
        def for(page, fields, &block) = @known[block || [page, fields]] ||= new(page, fields, &block)

        # Call it when the sessions' rows may be gone.
        def forget_all = @known.each_value(&:forget)
      end

      # It takes either the +page+ of a form and its +fields+, or a block.
      def initialize(page = nil, fields = {}, &block)
        if block ? (page || fields.any?) : (fields.empty? || !Duel::DSL::LoadBenchmark::REQUEST.match?(page.to_s))
          raise Error, "duel_sign_in needs either the path of a form and its fields, as in \"/login\", email: \"…\", password: \"…\", or a block that returns a user"
        end

        @way = block ? Direct.new(block) : Login.new(page, fields)
        @browser = nil
      end

      # Signs in, unless that is done. Call it outside any transaction that will be undone.
      def establish
        @browser ||= Browser.new.tap do |browser|
          # Rate limits count attempts with +increment+, and these attempts are not the benchmark's.
          Stores.emptied(%i[increment]) { Passwords.remembered(ENV["DUEL_RAILS_PASSWORDS"]) { @way.sign_in(browser) } }
          Jobs.perform
        end
      rescue *FAULTS => error
        raise Failed, "duel_sign_in did not work: #{error.is_a?(Refused) ? error.message : Duel.describe(error)}", cause: nil
      end

      def forget = @browser = nil

      # Adds the user's cookies to a Rack environment, and returns it.
      def identify(env) = @browser.identify(env)

      # The hooks of a benchmark that makes requests as this user. Where its writes are undone, so are its cookies, as a
      # new cookie may stand for a row that is then gone. Otherwise it keeps them, and leaves the next one a new session.
      def hooks(rollback:)
        user = self
        signing_in = {before_sample: -> { user.establish }}
        return signing_in if rollback

        {**signing_in, teardown: -> { user.forget }, around_iteration: ->(iteration) { iteration.call.tap { user.keep_cookies } }}
      end

      def keep_cookies = Duel.response && @browser&.keep_cookies(Duel.response)
    end
  end
end
