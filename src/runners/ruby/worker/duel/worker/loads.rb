# frozen_string_literal: true

module Duel
  module Worker
    # Notes the files that are given to `load`, of which Ruby keeps no list. A TracePoint would see them too, but
    # enabling one discards method caches and compiled code in a worker that is about to be timed.
    module Loads
      class << self
        def start = @names = []

        def note(name) = @names&.push(name)

        # The real paths of the files that were loaded since `start`, if that was called.
        def files = (@names || []).uniq.filter_map { |name| find(File.path(name)) }

        def finish = files.tap { @names = nil }

        private

        def find(name)
          folders = name.start_with?("./", "../") ? ["."] : [*$LOAD_PATH, "."]
          path = folders.lazy.map { |folder| File.expand_path(name, folder) }.find { |file| File.file?(file) }
          File.realpath(path) if path
        end
      end
    end
  end
end

module Kernel
  singleton_class.alias_method(:load_unnoted, :load)
  remove_method :load
  singleton_class.remove_method(:load)

  module_function def load(name, wrap = false)
    loaded = Kernel.load_unnoted(name, wrap)
    Duel::Worker::Loads.note(name)
    loaded
  end
end
