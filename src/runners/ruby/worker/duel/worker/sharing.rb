# frozen_string_literal: true

module Duel
  module Worker
    # Lets a parent load the dependencies that both sides share. src/runners/ruby/sharing/sharing.ts has the outline.
    module Sharing
      autoload :Preload, "#{__dir__}/sharing/preload"
      autoload :Requires, "#{__dir__}/sharing/requires"
      autoload :State, "#{__dir__}/sharing/state"

      # A parent sets Bundler up for the candidate's copy of a Gemfile that both sides have. This points it at a twin's
      # own side, once the twin has its environment.
      def self.enter
        return if autoload?(:Preload) || !defined?(::Bundler::ORIGINAL_ENV)

        ::Bundler::ORIGINAL_ENV.replace(::Bundler::EnvironmentPreserver.from_env.restore)
        # The side's stand-in Gemfile sets Bundler.root, and would then read the real one.
        Module.new { def self.eval_gemfile(_path) = nil }.instance_eval(File.read(ENV.fetch("BUNDLE_GEMFILE"), encoding: "UTF-8"))
      end
    end
  end
end
