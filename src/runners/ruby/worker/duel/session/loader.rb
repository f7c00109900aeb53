# frozen_string_literal: true

module Duel
  class Session
    # Loads a version's library and then its benchmark files.
    class Loader
      MAIN = TOPLEVEL_BINDING.receiver

      # The folders that are never searched for benchmarks. The engine skips the same ones.
      NEVER = %r{(\A|/)(tmp/duel|node_modules|vendor/bundle)/}

      # Plugins come first, so that both sides get the same copy, and Duel comes before a duel gem in the bundle.
      def self.arrange_load_path(root, plugins)
        front = [*plugins, File.join(root, "lib"), HOME]
        $LOAD_PATH.replace(front | $LOAD_PATH)
      end

      # +apart+ has the files that are yet to be loaded, by their paths in the project.
      attr_reader :catalog, :failures, :apart

      def initialize(config, files)
        @config = config
        @root = File.realpath(config.root)
        @paths = files.map { |file| File.expand_path(file, @root) }
        @catalog = DSL::Catalog.new(@root, @paths)
        @failures = []
        @apart = {}
        @reserved = [DSL, *config.dsl_modules].flat_map(&:public_instance_methods)
      end

      def load
        check_helpers
        load_library
        yield if block_given?
        @reserved.reject! { |name| helper(name) }
        MAIN.extend(DSL, *@config.dsl_modules)
        share_main
        @paths.each { |path| collect(path) { path.end_with?(".rb") ? require(path) : Kernel.load(path) } }
        @config.sources.each { |globs, block, apart| matches(globs).each { |path| load_source(path, block, apart) } }
      end

      # Adds what the block defines to the catalog. If the block raises, this records a failure for the file at +path+.
      def attempt(path, &)
        @catalog.collect(path, &)
      rescue *FAULTS => error
        raise Error, Backtrace.new(error, @root).located(path) if misuse?(error)

        @failures << {file: @catalog.file_of(path), error: Duel.describe(error)}
      end

      private

      def matches(globs)
        unwanted, wanted = globs.partition { |glob| glob.start_with?("!") }
        paths = ->(list) { Dir.glob(list, base: @root).grep_v(NEVER).map { |file| File.expand_path(file, @root) } }
        (paths.call(wanted).uniq - paths.call(unwanted.map { |glob| glob[1..] }) - @paths).select { |path| File.file?(path) }
      end

      def load_source(path, block, apart)
        return collect(path) { block.call(path, MAIN) } unless apart

        @apart[@catalog.file_of(path)] = Apart.new(self, path, [DSL, *@config.dsl_modules], block)
      end

      def load_library
        loader = @config.loader
        return Hooks.takes_argument?(loader) ? loader.call(@config.root) : loader.call if loader

        library = @config.library&.to_s
        require library if library
      rescue *FAULTS => error
        advice = "\nSet c.library in .duel.rb to the name to require, or to nil. In .duel.toml, set library to the name or to false." if library && error.is_a?(LoadError) && error.path == library
        raise LibraryError, "#{loader ? "While starting" : "the library did not load"}: #{Duel.describe(error)}#{advice}"
      end

      def collect(path, &)
        attempt(path, &)
        check_helpers
      end

      # A syntax error in the code under test is that version's own failure.
      def misuse?(error)
        return !error.is_a?(Failed) if error.is_a?(Error)
        return false unless error.is_a?(SyntaxError)

        message = error.message.b
        @paths.any? { |path| message.start_with?("#{path}:".b) } || (message.start_with?("#{@root}/".b) && !message.start_with?("#{@root}/lib/".b))
      end

      # A library that a benchmark file requires may have, and call, a top-level method named like one of the DSL's.
      def share_main
        library = method(:library?)
        shared = Module.new
        @reserved.each do |name|
          shared.define_method(name) do |*args, **options, &block|
            own = Object.private_method_defined?(name) && library.call(caller_locations(1, 1).first.path)
            own ? Object.instance_method(name).bind_call(self, *args, **options, &block) : super(*args, **options, &block)
          end
        end
        MAIN.extend(shared)
      end

      def library?(path) = !@paths.include?(path) && (path.start_with?("#{@root}/lib/") || path.include?("/gems/"))

      def check_helpers
        name = @reserved.find { |reserved| helper(reserved) && !library?(Object.instance_method(reserved).source_location&.first.to_s) } or return
        path, line = Object.instance_method(name).source_location
        raise Error, "#{@catalog.file_of(path.to_s)}:#{line}: a helper cannot be named #{name}, which is a method of benchmark files. Rename it"
      end

      def helper(name) = Object.method_defined?(name) || Object.private_method_defined?(name)
    end
  end
end
