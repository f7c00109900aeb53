# frozen_string_literal: true

module Duel
  module Benchmark
    class Driver
      # A YAML value and its place in the file. +value+ is a String, an Array of nodes, or a Hash from node to node.
      class Node
        attr_reader :line

        def initialize(value, file, line)
          @value = value
          @file = file
          @line = line
        end

        def mapping? = @value.is_a?(Hash)

        def list? = @value.is_a?(Array)

        def null? = @value.nil?

        def text = @value.is_a?(String) ? @value : refuse("expected text here. Put code that is empty, starts with [ or {, or holds \": \" in quotes")

        def items = list? ? @value : refuse("expected a list here")

        def pairs = mapping? ? @value.to_a : refuse("expected keys and values here")

        # Nil if the key is absent or has no value.
        def [](name) = pairs.find { |key, value| key.text == name && !value.null? }&.last

        def check_keys(known, needed = nil)
          refuse("this is not in benchmark_driver's format: the key #{needed} is missing") if needed && !self[needed]
          unknown, = pairs.find { |key, _| !known.include?(key.text) }
          unknown&.refuse("benchmark_driver has no key #{unknown.text.inspect} here. It has #{known.join(", ")}")
        end

        def refuse(reason) = raise(Error, reason, ["#{@file}:#{@line}"])
      end

      # Reads a YAML file into nodes. Scalars stay as they were typed, since they are code.
      class Document
        NULL = /\A(|~|null)\z/i

        # Psych is loaded in a child, as it or a library that it loads may be the code under test.
        def self.read(path)
          top, error = Forked.call do
            [new(path).parse]
          rescue *FAULTS => error
            [nil, error]
          end
          error ? raise(error) : top
        end

        def initialize(path)
          @path = path
          @anchors = {}
        end

        def parse
          require "psych"
          source = File.read(@path, mode: "rb:bom|utf-8").encode(Encoding::UTF_8)
          refuse(1, "this is not UTF-8 text. Save it as UTF-8") if !source.valid_encoding? || source.include?("\0")
          begin
            document = Psych.parse(source)
          rescue Psych::SyntaxError => error
            problem = [error.line, "this is not valid YAML (#{[error.problem, error.context].compact.join(" ")})"]
          end
          # Outside the rescue, so that Psych's error, of which the parent knows nothing, is not the cause.
          refuse(*problem) if problem
          document ? node_of(document.root) : Node.new(nil, @path, 1)
        end

        private

        def refuse(line, reason) = Node.new(nil, @path, line).refuse(reason)

        def node_of(parsed)
          line = parsed.start_line + 1
          return @anchors.fetch(parsed.anchor) { refuse(line, "there is no anchor #{parsed.anchor}") } if parsed.alias?

          # The text of a block starts below its | or >.
          line += 1 if parsed.scalar? && [Psych::Nodes::Scalar::LITERAL, Psych::Nodes::Scalar::FOLDED].include?(parsed.style)
          @anchors[parsed.anchor] = Node.new(value_of(parsed), @path, line)
        end

        def value_of(parsed)
          return (parsed.plain && parsed.value.match?(NULL)) ? nil : parsed.value if parsed.scalar?

          children = parsed.children.map { |child| node_of(child) }
          parsed.sequence? ? children : merged(children.each_slice(2))
        end

        # Follows << keys. Of two equal keys, the later one counts.
        def merged(pairs)
          all = pairs.flat_map do |key, value|
            is_merge = key.text == "<<" && (value.mapping? || value.list?)
            next [[key, value]] unless is_merge

            (value.list? ? value.items.reverse : [value]).flat_map(&:pairs)
          end
          all.group_by { |key, _| key.text }.values.to_h(&:last)
        end
      end
    end
  end
end
