# frozen_string_literal: true

module Duel
  module Rails
    # Chooses the credentials of an environment that has none of its own. Production's are never chosen, as they would
    # reach real services.
    module Credentials
      STAND_INS = %w[test development].freeze

      class << self
        # Keeps the application's choice if there is a key for it. In CI, there is often only the key for tests.
        def choose(config)
          credentials = config.credentials
          own = [credentials.content_path, existing(credentials.key_path, config.root)]
          others = STAND_INS.map { |name| %w[yml.enc key].map { |ending| config.root.join("config/credentials/#{name}.#{ending}") } }
          credentials.content_path, credentials.key_path = [own, *others].find { |paths| readable?(*paths) } || own
        end

        private

        # The baseline borrows only the keys under config, so it reads any other from the candidate.
        def existing(key, root)
          File.exist?(key) ? key : Pathname(key.to_s.sub(root.to_s) { ENV.fetch("DUEL_CANDIDATE_ROOT", root.to_s) })
        end

        def readable?(content_path, key_path)
          require "active_support/encrypted_file"
          File.exist?(content_path) && ::ActiveSupport::EncryptedFile.new(content_path:, key_path:, env_key: "RAILS_MASTER_KEY", raise_if_missing_key: true).read
        rescue
          false
        end
      end
    end
  end
end
