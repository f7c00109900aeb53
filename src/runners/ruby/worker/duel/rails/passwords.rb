# frozen_string_literal: true

module Duel
  module Rails
    # Checking a password with bcrypt takes about a quarter of a second, and every worker and most tests sign in. So each
    # answer is computed once.
    module Passwords
      @known = {}

      class << self
        # The application is as it was after the block, so a benchmark of signing in pays the whole cost. In +folder+, the
        # first worker of a side leaves its answers for the others.
        def remembered(folder = nil)
          return yield unless defined?(::BCrypt::Engine)

          @detour ||= Module.new.tap { |detour| ::BCrypt::Engine.singleton_class.prepend(detour) }
          @detour.define_method(:hash_secret) { |*arguments| Passwords.recall(arguments.inspect, folder) { super(*arguments) } }
          begin
            yield
          ensure
            @detour.remove_method(:hash_secret)
          end
        end

        def recall(question, folder, &) = (@known[question] ||= folder ? kept_in(folder, question, &) : yield).dup

        private

        def kept_in(folder, question)
          require "digest"
          require "active_support/core_ext/file/atomic"
          file = File.join(folder, ::Digest::SHA256.hexdigest(question))
          File.exist?(file) ? File.read(file, encoding: Encoding::US_ASCII) : yield.tap { |hash| File.atomic_write(file) { |io| io.write(hash) } }
        end
      end
    end
  end
end
