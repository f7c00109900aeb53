# frozen_string_literal: true

module Duel
  module Worker
    # RubyGems takes several times as long to load as Ruby does to start, and most libraries never call it. A worker
    # starts without it, and loads it at the first sign that it is needed.
    module Gems
      # What an ordinary Ruby has defined by the time a program starts.
      CONSTANTS = {
        Gem: "rubygems", RbConfig: "rbconfig", CROSS_COMPILING: "rbconfig", Monitor: "monitor", MonitorMixin: "monitor",
        DidYouMean: "did_you_mean", ErrorHighlight: "error_highlight"
      }.freeze

      # Matches a file inside one of these libraries. Such a file needs the rest of its library, which must be loaded
      # first.
      PART = %r{\A(?:/.*/)?(rubygems|did_you_mean|error_highlight)/}
      BUNDLER = %r{\Abundler(/|\.rb\z|\z)}

      # Overrides Kernel's methods in every object.
      module OnDemand
        private

        def require(feature)
          Gems.load_before(feature)
          super.tap { Gems.adopt if Gems.whole?(feature) }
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
        def loaded? = @loaded == true

        def bundled? = !@gems.nil?

        # +gems+ are those of the version's bundle, or nil if it has none. A twin may add to those of its parent.
        def install(gems)
          @gems = gems
          return @loaded && activate if defined?(@loaded)

          @loaded = false
          return adopt if defined?(::Gem)

          CONSTANTS.each { |name, feature| Object.autoload(name, feature) }
          Object.include(OnDemand)
          watch_kernel
        end

        def whole?(feature) = feature == "rubygems" || feature == "rubygems.rb"

        # Loads what an ordinary Ruby would have had before +feature+. It does nothing while that is being loaded.
        def load_before(feature)
          name = feature.to_s.b
          library = name.match?(BUNDLER) ? "rubygems" : name[PART, 1]
          require library if library && Object.autoload?(CONSTANTS.key(library))
        end

        # Makes RubyGems see this version's gems. With a bundle, those are the only ones that can be required.
        def adopt
          return if @loaded

          @loaded = true
          ::Gem.clear_paths
          return unless bundled?

          Kernel.alias_method(:require, :gem_original_require) if Kernel.private_method_defined?(:gem_original_require)
          activate
        end

        private

        def activate
          @active ||= []
          ((@gems || []) - @active).filter_map { |gem| spec_of(gem) }.each do |spec|
            spec.activated = true
            ::Gem.loaded_specs[spec.name] = spec
          end
          @active = @gems
        end

        # Kernel.require is separate from Kernel#require. RubyGems does not patch it, so it finds only gems that are
        # already active.
        def watch_kernel
          plain = Kernel.method(:require)
          Kernel.singleton_class.remove_method(:require)
          Kernel.define_singleton_method(:require) do |feature|
            Gems.load_before(feature)
            plain.call(feature).tap { Gems.adopt if Gems.whole?(feature) }
          end
        end

        # The gemspec of a gem in the project's own tree is not read, as it may load the library.
        def spec_of(gem)
          return ::Gem::Specification.load(gem["spec"]) if gem["spec"]

          ::Gem::Specification.new(gem["name"], gem["version"]).tap { |spec| spec.full_gem_path = gem["dir"] }
        end
      end
    end
  end
end
