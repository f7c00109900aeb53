# frozen_string_literal: true

module Duel
  module Rails
    # Removes the files that the application creates in its own tree, such as cached pages and uploads, when the run
    # ends. Each process notes what it creates, so a file that the user or a development server makes meanwhile is safe.
    module Litter
      # What these hold is of use to the next boot, and git ignores it.
      SCRATCH = %w[tmp/ log/].freeze
      OWN = "tmp/duel/"

      module Opening
        def initialize(path, ...) = Litter.making(path) { super }
      end

      module Writing
        def write(path, ...) = Litter.making(path) { super }

        def binwrite(path, ...) = Litter.making(path) { super }

        def copy_stream(from, to, ...) = Litter.making(to) { super }
      end

      module Naming
        def link(from, to) = Litter.naming(from, to) { super }

        def symlink(from, to) = Litter.making(to) { super }

        def rename(from, to) = Litter.losing([from]) { Litter.naming(from, to) { super } }

        def unlink(*paths) = Litter.losing(paths) { super }

        def delete(*paths) = Litter.losing(paths) { super }
      end

      module Folders
        def mkdir(path, ...) = Litter.making(path) { super }
      end

      module Compressing
        def open(path, ...) = Litter.making(path) { super }
      end

      class << self
        # In the host. Returns the variable that names the version's journal.
        def provide(version)
          journal = version.path("litter").tap { |path| File.write(path, "") }
          version.at_stop { remove(created(journal, version.root), version) }
          {"DUEL_RAILS_LITTER" => journal}
        end

        # In the application. Usually only its requests and jobs are watched, as a benchmark's own files are wanted.
        def watch(application)
          @root = "#{application.find_root(application.called_from)}/".b
          ::ActiveSupport.on_load(:after_initialize, yield: true) { |booted| @executor = booted.executor }
          @journal = ENV.fetch("DUEL_RAILS_LITTER")
          @thorough = ENV.key?("DUEL_RAILS_TRACELESS")
          @spared = [OWN, *(SCRATCH unless @thorough)].map { |folder| @root + folder }
          @began = Time.now
          # It holds numbers, which do not count as retained objects.
          @made = {}
          File.prepend(Opening)
          hooks = {IO => Writing, File => Naming, Dir => Folders}
          hooks[::Zlib::GzipWriter] = Compressing if defined?(::Zlib::GzipWriter)
          hooks.each { |owner, hook| owner.singleton_class.prepend(hook) }
        end

        def making(path)
          path = (@thorough || serving?) && watched(path)
          return yield if !path || exists?(path)

          begin
            yield
          ensure
            note("+", path) if exists?(path)
          end
        end

        # A file that is deleted and written again is no litter.
        def losing(paths)
          paths.each { |path| note("-", path) if (path = watched(path)) && exists?(path) }
          yield
        end

        # An older file is the user's, under whatever name, and even if the application has added to it.
        def naming(from, to, &) = recent?(from) ? making(to, &) : yield

        private

        # Where nothing is noted, as in tmp/, only a file's time can tell.
        def recent?(path)
          noted = watched(path)
          noted ? @made.key?(noted.hash) : exists?(path) && File.lstat(path).mtime >= @began
        end

        def serving? = @executor&.active?

        def watched(path)
          return unless path.is_a?(String) || path.is_a?(Pathname)

          path = File.absolute_path(path).b
          path if path.start_with?(@root) && !path.start_with?(*@spared)
        end

        def exists?(path) = File.exist?(path) || File.symlink?(path)

        def note(sign, path)
          @made[path.hash] = true if sign == "+"
          File.binwrite(@journal, "#{sign}#{path}\0", mode: "a")
        rescue SystemCallError
          nil
        end

        # The paths whose first entry says that they were created, each before the folder that holds it.
        def created(journal, root)
          entries = File.binread(journal).split("\0").uniq { |entry| entry[1..] }
          entries.filter_map { |entry| entry[1..] if entry.start_with?("+#{root}/".b) }.sort.reverse
        end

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
