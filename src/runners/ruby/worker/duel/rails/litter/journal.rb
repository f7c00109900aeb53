# frozen_string_literal: true

module Duel
  module Rails
    module Litter
      # The file in which all of a version's processes note the paths that they create, and the user's files that they
      # put at risk. A path's first entry says which it is. An entry is a path and a state, each followed by a NUL.
      class Journal
        CREATED = "created"

        def initialize(file)
          @file = file
          # What this process has created. The keys are numbers, which do not count as retained objects.
          @created = {}
        end

        def created(path) = note(path, CREATED)

        def found(path) = note(path, content_of(path))

        def created?(path) = @created.key?(path.hash)

        # The paths that were created under +root+, each before the folder that holds it. There are none if a file of the
        # user's is gone or was overwritten, because any of them may be its only copy.
        def removable(root)
          created, found = File.binread(@file).split("\0").each_slice(2).uniq(&:first).partition { |_, state| state == CREATED }
          return [] if created.empty? || found.any? { |path, state| content_of(path) != state }

          created.map(&:first).select { |path| path.start_with?("#{root}/".b) }.sort.reverse
        end

        private

        def note(path, state)
          @created[path.hash] = true if state == CREATED
          File.binwrite(@file, "#{path}\0#{state}\0", mode: "a")
        rescue SystemCallError
          nil
        end

        def content_of(path)
          require "digest"
          File.file?(path) ? ::Digest::SHA256.file(path).hexdigest : "no file"
        rescue SystemCallError
          "unreadable"
        end
      end
    end
  end
end
