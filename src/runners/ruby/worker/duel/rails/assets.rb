# frozen_string_literal: true

module Duel
  module Rails
    # Has Sprockets or Propshaft find each asset in its side's own sources. Precompiled assets are ignored by git, so at
    # most one side has them, and they may be stale.
    module Assets
      class << self
        # The settings are made after the application's initializers, which may choose a manifest of their own.
        def install(config, borrowed:)
          config.to_prepare { Assets.from_sources(config, borrowed:) } if config.respond_to?(:assets)
        end

        def from_sources(config, borrowed:)
          # An application that precompiles as it boots, as Redmine does, then starts afresh on both sides.
          folder = Pathname(ENV.fetch("DUEL_RAILS_UPLOADS")).join("assets")
          propshaft(config.assets, folder) if defined?(::Propshaft::Railtie)
          sprockets(config.assets, folder) if defined?(::Sprockets::Railtie) && (borrowed || config.assets.compile)
          config.assets.paths&.map! { |path| installed(path, config.root) }
        end

        private

        def propshaft(assets, folder)
          assets.output_path = folder
          assets.manifest_path = folder.join(".manifest.json")
        end

        # To check that an asset is declared, Sprockets would compile all of them in the first request.
        def sprockets(assets, folder)
          assets.compile = true
          assets.resolve_with = [:environment]
          assets.manifest = folder.join("manifest.json").to_s
          assets.check_precompiled_asset = false
        end

        # Unless a build installs them, only the candidate has npm's packages.
        def installed(path, root)
          return path unless path.to_s.start_with?("#{root}/node_modules") && !root.join("node_modules").exist?

          path.to_s.sub(root.to_s) { ENV.fetch("DUEL_CANDIDATE_ROOT", root.to_s) }
        end
      end
    end
  end
end
