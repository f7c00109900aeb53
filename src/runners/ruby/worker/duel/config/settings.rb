# frozen_string_literal: true

require_relative "defaults"

module Duel
  class Config
    # The settings that are plain values. Their names and defaults come from the engine, which also checks the values.
    module Settings
      # What is left in ext/ after an extension has been built and then removed.
      LEFT_BY_MKMF = /(\.(o|so|bundle|time)|Makefile|mkmf\.log|extconf\.h)\z/

      DEFAULTS.each do |name, default|
        define_method(:"#{name}=") { |value| assign(name, value) }
        next if %i[library build].include?(name)

        define_method(name) { default.is_a?(Array) ? list(name) : @settings.fetch(name, default) }
      end

      # The defaults of these two depend on the project's files.
      def library = @settings.fetch(:library) { gem_library }

      def build = @settings.fetch(:build) { extension_build }

      # A constant may be missing only because Duel could not tell which library to load.
      def advice_on(exception)
        return unless exception.instance_of?(NameError) && exception.name.to_s.match?(/\A[A-Z]/) && !loader && !@settings.key?(:library) && gemspecs.size > 1

        "No library was loaded, as there are several gemspecs (#{gemspecs.join(", ")}). Set c.library in .duel.rb, or library in .duel.toml, to the name to require."
      end

      private

      def gemspecs = Dir.glob("*.gemspec", base: root)

      def assign(name, value) = @settings[name] = value.is_a?(Array) ? value.flatten : value

      # Returns the same Array each time, so that << changes the setting.
      def list(name)
        return @lists[name] ||= DEFAULTS[name].dup unless @settings.key?(name)

        @settings[name].is_a?(Array) ? @settings[name] : (@settings[name] = [@settings[name]])
      end

      # This only lets .duel.rb read or extend the default. The engine chooses the real one, and a test compares the two.
      def extension_build
        return if Dir.children(root).grep(/\Arakefile(\.rb)?\z/i).empty?
        return if Dir.glob("ext/**/*", File::FNM_DOTMATCH, base: root).grep_v(LEFT_BY_MKMF).all? { |path| File.directory?("#{root}/#{path}") }

        (ENV["BUNDLE_GEMFILE"] || gemfile_in?(root)) ? "bundle exec rake compile" : "rake compile"
      end

      # Looks in +folder+ and above it, as far as the top of the repository.
      def gemfile_in?(folder)
        return true if Dir.glob("{Gemfile,gems.rb}", base: folder).any?

        !File.exist?("#{folder}/.git") && folder != "/" && gemfile_in?(File.dirname(folder))
      end

      # A gemspec is not run, as that takes RubyGems and often loads part of the library.
      def gem_library
        gemspec, another = gemspecs
        return if gemspec.nil? || another

        name = File.binread("#{root}/#{gemspec}")[/^[^#\n]*\.name\s*=\s*["']([\w.-]+)["']/, 1]&.encode(Encoding::UTF_8) || File.basename(gemspec, ".gemspec")
        File.file?("#{root}/lib/#{name}.rb") ? name : name.tr("-", "/")
      end
    end
  end
end
