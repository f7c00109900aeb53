# frozen_string_literal: true

module Duel
  module Rails
    class SignIn
      # Checking a password with bcrypt takes about a quarter of a second, and every worker signs in. So the first
      # worker of a side leaves the answer for the others, in a folder that ends with the run.
      module Passwords
        class << self
          # The application is as it was after the block, so a benchmark of signing in pays the whole cost.
          def remembered
            folder = ENV["DUEL_RAILS_PASSWORDS"]
            return yield unless folder && defined?(::BCrypt::Engine)

            require "digest"
            require "active_support/core_ext/file/atomic"
            @detour ||= Module.new.tap { |detour| ::BCrypt::Engine.singleton_class.prepend(detour) }
            @detour.define_method(:hash_secret) { |*arguments| Passwords.kept_in(folder, arguments) { super(*arguments) } }
            begin
              yield
            ensure
              @detour.remove_method(:hash_secret)
            end
          end

          def kept_in(folder, arguments)
            file = File.join(folder, ::Digest::SHA256.hexdigest(arguments.inspect))
            File.exist?(file) ? File.read(file, encoding: Encoding::US_ASCII) : yield.tap { |hash| File.atomic_write(file) { |io| io.write(hash) } }
          end
        end
      end
    end
  end
end
