# frozen_string_literal: true

module Duel
  module Worker
    # RubyGems takes several times as long to load as Ruby does to start, and most libraries never call it. A worker
    # starts without it, and loads it at the first sign that it is needed.
    module Gems
      # What an ordinary Ruby has defined by the time a program starts.
      CONSTANTS = {Gem: "rubygems", RbConfig: "rbconfig", Monitor: "monitor", MonitorMixin: "monitor"}.freeze

      # Stands in front of Kernel in every object.
      module OnDemand
        private

        def require(feature)
          # Bundler begins with a part of RubyGems, which cannot load the whole from its middle.
          require "rubygems" if !Gems.loaded? && feature.to_s.match?(%r{\Abundler(/|\z)})
          super.tap { Gems.adopt if feature == "rubygems" }
        rescue LoadError => error
          raise if Gems.loaded? || Gems.bundled? || error.path != feature.to_s

          require "rubygems"
          retry
        end

        def gem(...)
          require "rubygems"
          super
        end
      end

      class << self
        def loaded? = @loaded

        def bundled? = !@gems.nil?

        # +gems+ are those of the version's bundle, or nil if it has none.
        def install(gems)
          @gems = gems
          @loaded = false
          return adopt if defined?(::Gem)

          CONSTANTS.each { |name, feature| Object.autoload(name, feature) }
          Object.include(OnDemand)
        end

        # Makes RubyGems see this version's gems. With a bundle, those are the only ones that can be required.
        def adopt
          return if @loaded

          @loaded = true
          ::Gem.clear_paths
          return unless bundled?

          Kernel.alias_method(:require, :gem_original_require) if Kernel.private_method_defined?(:gem_original_require)
          @gems.filter_map { |gem| spec_of(gem) }.each do |spec|
            spec.activated = true
            ::Gem.loaded_specs[spec.name] = spec
          end
        end

        private

        # The gemspec of a gem in the project's own tree is not read, as it may load the library.
        def spec_of(gem)
          return ::Gem::Specification.load(gem["spec"]) if gem["spec"]

          ::Gem::Specification.new(gem["name"], gem["version"]).tap { |spec| spec.full_gem_path = gem["dir"] }
        end
      end
    end
  end
end
