# frozen_string_literal: true

module Duel
  module Worker
    module Sharing
      # Notices when code asks for something that is different in each worker: the working folder, a file in it, or one
      # of some environment variables.
      class Surroundings
        TAKE_PATH = {
          File => %i[readable? executable? size size? stat mtime new open],
          IO => %i[read binread readlines foreach write],
          Dir => %i[open children entries each_child glob [] chdir]
        }.freeze
        LOOK_FOR_PATH = {File => %i[exist? file? directory? expand_path absolute_path realpath], Dir => %i[exist?]}.freeze
        READ_VARIABLE = %i[[] fetch key? include? has_key? member? values_at slice assoc].freeze
        READ_ALL_VARIABLES = %i[to_h to_hash to_a each each_pair each_key keys values select filter reject].freeze

        # +roots+ are the sides' working folders.
        def initialize(roots, variables)
          @roots = roots
          @variables = variables
          @originals = []
        end

        def asked_during?
          @asked = false
          @bundler = $LOADED_FEATURES.find { |file| file.end_with?("/bundler/setup.rb") }&.delete_suffix("/setup.rb")
          watch_files
          watch(ENV, READ_VARIABLE) { |*names| names.intersect?(@variables) }
          watch(ENV, READ_ALL_VARIABLES) { true }
          watch(::Bundler, %i[root]) { true } if defined?(::Bundler.root)
          yield
          @asked
        ensure
          @originals.slice!(0..).each { |owner, name, original| replace(owner, name, original) }
        end

        # Bundler looks at the side's Gemfile and folder, but the engine has checked that the sides have one bundle.
        def ask(frame)
          @asked ||= !(@bundler && frame&.path&.start_with?(@bundler))
        end

        private

        def watch_files
          TAKE_PATH.each { |owner, names| watch(owner, names) { |path, base: nil, **| relative?(path, base) } }
          LOOK_FOR_PATH.each { |owner, names| watch(owner, names) { |path, base| relative?(path, base) && in_either_side?(*base, path) } }
          # A new folder, such as a temporary one, is meant for one process, which may remove it as it ends.
          watch(Dir, %i[pwd getwd mkdir]) { true }
        end

        # Looking for an optional file that neither side has gives the same answer anywhere.
        def in_either_side?(*path) = @roots.any? { |root| FileTest.exist?(File.join(root, *path)) }

        def relative?(path, base = nil)
          return path.any? { |one| relative?(one, base) } if path.is_a?(Array)

          (path.is_a?(String) || path.respond_to?(:to_path)) && !File.path(path).start_with?("/", "~") && (base.nil? || relative?(base))
        end

        def watch(object, names, &telling)
          owner = object.singleton_class
          surroundings = self
          names.each do |name|
            original = owner.instance_method(name)
            @originals << [owner, name, (original if original.owner == owner)]
            replace(owner, name, proc do |*arguments, **options, &block|
              surroundings.ask(caller_locations(1, 1).first) if telling.call(*arguments, **options)
              original.bind_call(self, *arguments, **options, &block)
            end)
          end
        end

        def replace(owner, name, method)
          verbose, $VERBOSE = $VERBOSE, nil
          method ? owner.define_method(name, method) : owner.remove_method(name)
        ensure
          $VERBOSE = verbose
        end
      end
    end
  end
end
