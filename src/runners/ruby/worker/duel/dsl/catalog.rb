# frozen_string_literal: true

module Duel
  module DSL
    # The benchmarks and file hooks that have been defined, each with the file it belongs to.
    class Catalog
      # +path+ and +line+ are in a benchmark file. +scope+ is the file whose hooks apply, which may be one that it required.
      Entry = Struct.new(:benchmark, :path, :line, :scope)

      class << self
        attr_accessor :current

        def open_for(method) = current || raise(Error, "#{method} works only in a benchmark file, outside any benchmark")

        def name_of(name) = Rule::TEXT.check(name.is_a?(Symbol) ? name.to_s : name, "a benchmark's name").to_s
      end

      # +paths+ are the benchmark files, any of which may require another.
      def initialize(root, paths)
        @root = root
        @paths = paths
        @entries = {}
        @hooks = Hash.new { |hooks, path| hooks[path] = Hooks.new }
      end

      # Attributes whatever the block defines to the file at +path+. If the block raises, none of it is kept.
      def collect(path)
        Catalog.current = self
        @loading = path
        @touched = []
        yield
        @touched = []
      ensure
        Catalog.current = nil
        @touched.each { |owner| forget(owner) unless $LOADED_FEATURES.include?(owner) }
      end

      def add(benchmark)
        twin = @entries[benchmark.name]
        raise Error, "there is already a benchmark named #{benchmark.name.inspect}, at #{place(twin)}" if twin

        @entries[benchmark.name] = Entry.new(benchmark, *origin)
        nil
      end

      def add_hook(name, block) = @hooks[origin.last].add(name, block)

      # The benchmark file that is being defined.
      def current_file = origin.first

      def [](name) = @entries[name]

      def entries = @entries.values

      def hooks_of(entry) = @hooks[entry.scope]

      def file_of(path) = path.delete_prefix("#{@root}/")

      def place(entry) = [file_of(entry.path), entry.line].compact.join(":")

      private

      def origin
        frames = caller_locations(2).take_while { |frame| frame.path != __FILE__ }
        loading = frames.filter_map { |frame| frame.path if frame.label == "<top (required)>" }
        path = loading.find { |file| @paths.include?(file) } || @loading
        @touched |= [path]
        [path, frames.find { |frame| frame.path == path }&.lineno, loading.first || path]
      end

      def forget(path)
        @entries.delete_if { |_, entry| entry.path == path }
        @hooks.delete(path)
      end
    end
  end
end
