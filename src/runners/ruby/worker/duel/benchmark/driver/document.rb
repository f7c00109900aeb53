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
          refuse("this is not in benchmark_driver's format: the key #{needed} is missing") if needed && !(mapping? && self[needed])
          unknown, = pairs.find { |key, _| !known.include?(key.text) }
          unknown&.refuse("benchmark_driver has no key #{unknown.text.inspect} here. It has #{known.join(", ")}")
        end

        def refuse(reason) = raise(Error, "#{@file}:#{@line}: #{reason}")
      end

      # Reads a YAML file into nodes. Scalars stay as they were typed, since they are code.
      class Document
        NULL = /\A(|~|null)\z/i

        # Psych is loaded in a child, as it or a library that it loads may be the code under test.
        def self.read(path, name)
          top, error = Forked.call { new(name).parse(path) }
          error ? raise(Error, error) : top
        rescue Forked::Ended => error
          raise Failed, "Ruby ended as it read #{name} (#{error.message})"
        end

        def initialize(name)
          @name = name
          @anchors = {}
        end

        # Returns the top node, or nil and a message.
        def parse(path)
          require "psych"
          source = File.read(path, mode: "rb:bom|utf-8").encode(Encoding::UTF_8)
          document = Psych.parse(source)
          [document ? node_of(document.root) : Node.new(nil, @name, 1)]
        rescue Error => error
          [nil, error.message]
        rescue *FAULTS => error
          return [nil, "#{@name} cannot be read: #{error.message}"] unless error.respond_to?(:problem)
          return [nil, "#{@name} is not UTF-8 text. Save it as UTF-8"] if !source.valid_encoding? || source.include?("\0")

          [nil, "#{@name}:#{error.line}: this is not valid YAML (#{[error.problem, error.context].compact.join(" ")})"]
        end

        private

        def node_of(parsed)
          line = parsed.start_line + 1
          return @anchors.fetch(parsed.anchor) { raise Error, "#{@name}:#{line}: there is no anchor #{parsed.anchor}" } if parsed.alias?

          # The text of a block starts below its | or >.
          line += 1 if parsed.scalar? && [Psych::Nodes::Scalar::LITERAL, Psych::Nodes::Scalar::FOLDED].include?(parsed.style)
          @anchors[parsed.anchor] = Node.new(value_of(parsed), @name, line)
        end

        def value_of(parsed)
          return (parsed.plain && parsed.value.match?(NULL)) ? nil : parsed.value if parsed.scalar?

          children = parsed.children.map { |child| node_of(child) }
          parsed.sequence? ? children : merged(children.each_slice(2))
        end

        # Follows << keys. Of two equal keys, the later one counts.
        def merged(pairs)
          all = pairs.flat_map do |key, value|
            next [[key, value]] unless key.text == "<<" && (value.mapping? || value.list?)

            (value.list? ? value.items.reverse : [value]).flat_map(&:pairs)
          end
          all.group_by { |key, _| key.text }.values.to_h(&:last)
        end
      end
    end
  end
end
