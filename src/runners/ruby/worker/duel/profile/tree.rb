# frozen_string_literal: true

module Duel
  module Profile
    # The call stacks that a pass saw, cut down to the project's own lines. A node is the Integer that stands for a stack.
    class Tree
      ROOT = 0
      HARNESS = File.expand_path("../..", __dir__)
      LINE_BITS = 24

      attr_reader :root

      # +foreign+ lists folders inside +root+ that hold other people's code.
      def initialize(root, foreign:)
        @root = File.join(File.realpath(root), "")
        @foreign = [HARNESS, *foreign].select { |dir| File.directory?(dir) }.map { |dir| File.join(File.realpath(dir), "") }
        @foreign.reject! { |dir| @root.b.start_with?(dir.b) }
        @files = {}
        @file_of = Hash.new { |known, path| known[path] = file_number(path) }.compare_by_identity
        @parents = [ROOT]
        @sites = [nil]
        @children = [{}]
      end

      # Returns a number that identifies a line of the project, or nil for a line outside it.
      def site(path, line)
        file = @file_of[path]
        (file << LINE_BITS) | line if file && line > 0
      end

      # Returns the stack +node+ with +site+ on top. A line that calls itself, for example through a block, appears only
      # once.
      def child(node, site)
        return node if site.nil? || @sites[node] == site

        @children[node][site] ||= add(node, site)
      end

      # Returns the stack of some backtrace locations, which are listed from the innermost.
      def node(frames) = frames.reverse.inject(ROOT) { |below, frame| child(below, site(frame.path, frame.lineno)) }

      # Returns a stack as a list of [file, line], from the innermost.
      def lines(node)
        files = @files.keys
        Enumerator.produce(node) { |above| @parents[above] }.take_while { |each| each != ROOT }.map do |each|
          file, line = @sites[each].divmod(1 << LINE_BITS)
          [files[file].dup.force_encoding(Encoding::UTF_8).scrub, line]
        end
      end

      # Nodes are listed in order from 1, each as [parent, file, line].
      def to_h
        nodes = (1...@sites.size).map { |node| [@parents[node], *@sites[node].divmod(1 << LINE_BITS)] }
        {"files" => @files.keys, "nodes" => nodes}
      end

      private

      def add(parent, site)
        @parents << parent
        @sites << site
        @children << {}
        @sites.size - 1
      end

      # Paths are compared as bytes, as their encodings differ under LANG=C.
      def file_number(path)
        return unless path && File.file?(path)

        real = File.realpath(path).b
        return if !real.start_with?(@root.b) || @foreign.any? { |dir| real.start_with?(dir.b) }

        @files[real.delete_prefix(@root.b)] ||= @files.size
      end
    end
  end
end
