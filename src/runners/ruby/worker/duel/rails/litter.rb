# frozen_string_literal: true

require_relative "litter/journal"

module Duel
  module Rails
    # Removes the files that the application creates in its own tree, such as cached pages and uploads, when the run
    # ends. Each process notes what it creates, so a file that the user or a development server makes meanwhile is safe.
    module Litter
      # What these hold is of use to the next boot, and git ignores it.
      SCRATCH = %w[tmp/ log/].freeze
      OWN = "tmp/duel/"
      CACHE = "tmp/cache/"

      OVERWRITING = /\A(?:w|r[bt]?\+)/

      module Opening
        ruby2_keywords def initialize(path, *rest) = Litter.opening(path, rest.first, "r") { super }
      end

      module Writing
        ruby2_keywords def write(path, *rest) = Litter.opening(path, rest[1], "w") { super }

        ruby2_keywords def binwrite(path, *rest) = Litter.opening(path, rest[1], "w") { super }

        # The original is at risk too, because a program that is not watched may delete it.
        def copy_stream(from, to, ...) = Litter.risking(from.is_a?(File) ? from.path : from, to) { Litter.making(to) { super } }
      end

      module Naming
        def link(from, to) = Litter.naming(from, to) { super }

        def symlink(from, to) = Litter.making(to) { super }

        def rename(from, to) = Litter.risking(from, to) { Litter.naming(from, to) { super } }

        def unlink(*paths) = Litter.risking(*paths) { super }

        def delete(*paths) = Litter.risking(*paths) { super }

        def truncate(path, size) = Litter.risking(path) { super }
      end

      module Folders
        def mkdir(path, ...) = Litter.making(path) { super }
      end

      module Compressing
        def open(path, ...) = Litter.opening(path, nil, "w") { super }
      end

      class << self
        # In the host. Returns the variables for the version's processes.
        def provide(version)
          file = version.path("litter").tap { |path| File.write(path, "") }
          version.at_stop { remove(Journal.new(file).removable(version.root), version) }
          {"DUEL_RAILS_LITTER" => file, "DUEL_RAILS_BEGAN" => format("%.3f", Time.now.to_f)}
        end

        # In the application. Usually only its requests and jobs are watched, as a benchmark's own files are wanted.
        def watch(application)
          @root = "#{application.find_root(application.called_from)}/".b
          ::ActiveSupport.on_load(:after_initialize, yield: true) { |booted| @executor = booted.executor }
          @journal = Journal.new(ENV.fetch("DUEL_RAILS_LITTER"))
          @thorough = ENV.key?("DUEL_RAILS_TRACELESS")
          @spared = [OWN, *(SCRATCH unless @thorough)].map { |folder| @root + folder }
          @worthless = [OWN, CACHE].map { |folder| @root + folder }
          @began = Time.at(Float(ENV.fetch("DUEL_RAILS_BEGAN")))
          @risked = {}
          File.prepend(Opening)
          hooks = {IO => Writing, File => Naming, Dir => Folders}
          hooks[::Zlib::GzipWriter] = Compressing if defined?(::Zlib::GzipWriter)
          hooks.each { |owner, hook| owner.singleton_class.prepend(hook) }
        end

        # +given+ is the argument that may hold a mode.
        def opening(path, given, usual_mode, &)
          mode = (given.is_a?(Hash) ? given[:mode] : given) || usual_mode
          overwrites = mode.is_a?(Integer) ? mode.anybits?(File::TRUNC) : OVERWRITING.match?(mode.to_s)
          overwrites ? risking(path) { making(path) { yield } } : making(path, &)
        end

        def making(path)
          path = (@thorough || serving?) && absolute(path)
          return yield if !path || !watched?(path) || exists?(path)

          begin
            yield
          ensure
            @journal.created(path) if exists?(path)
          end
        end

        # Notes what the user's files held before the block, which may destroy them. Each path is looked at once, so
        # later calls allocate alike on a side that had the file and on one that did not.
        def risking(*paths)
          paths.each do |given|
            path = absolute(given)
            next if !path || @risked.key?(path.hash)

            @risked[path.hash] = true
            @journal.found(path) if !path.start_with?(*@worthless) && exists?(path) && !recent?(path)
          end
          yield
        end

        # An older file is the user's, under whatever name, and even if the application has added to it.
        def naming(from, to, &)
          from = absolute(from)
          (from && recent?(from)) ? making(to, &) : yield
        end

        private

        # Where creations are not noted, as in tmp/, only a file's time can tell.
        def recent?(path)
          watched?(path) ? @journal.created?(path) : File.lstat(path).mtime >= @began
        rescue SystemCallError
          false
        end

        def serving? = @executor&.active?

        def absolute(path) = (File.absolute_path(path).b if path.is_a?(String) || path.is_a?(Pathname))

        def watched?(path) = path.start_with?(@root) && !path.start_with?(*@spared)

        def exists?(path) = File.exist?(path) || File.symlink?(path)

        def remove(paths, version)
          (paths - (paths.any? ? tracked(version) : [])).each do |path|
            File.lstat(path).directory? ? Dir.rmdir(path) : File.unlink(path)
          rescue SystemCallError
            next
          end
        end

        # Another program may have deleted one of these for the application to write again.
        def tracked(version)
          version.run("git", "ls-files", "-z").b.split("\0").map { |path| "#{version.root}/".b + path }
        rescue Failed
          []
        end
      end
    end
  end
end
