# frozen_string_literal: true

module Duel
  class Reach
    # Finds the statements that lines belong to, in the compiled form of one file or one +eval+. Ruby reports only one
    # line of each statement, and none for the body of an endless method.
    class Statements
      # The code that one method, block or class body has on a line. It runs after one of the line events in +events+,
      # where nil stands for entering the method. +last+ are the events before the line's last instruction.
      Part = Struct.new(:scope, :events, :last)
      Scope = Struct.new(:iseq, :type, :lines, :depth) do
        def only_loads? = type == :top || type == :class

        # A heredoc lies after the method of one line that opens it.
        def holds?(line) = lines.cover?(line) || (type == :method && lines.size == 1)
      end

      # Ruby puts these on lines that have no code of their own, such as that of +end+.
      FILLERS = %i[nop leave].freeze
      JUMPS = %i[jump branchif branchunless branchnil].freeze
      EXITS = %i[jump leave throw].freeze
      CODE_NODE = /CALL|ASGN|RETURN|YIELD|SUPER|\AIF|UNLESS/

      # +lines+ are in ascending order. The block gives the source code, which is seldom needed.
      def initialize(iseq, lines, &source)
        @lines = lines
        @source = source
        @first_line = 1
        @parts = {}
        read(iseq, nil)
      end

      # Yields each line with each of its parts that can run after loading: the scope, and the events to watch there.
      def each
        coded = @parts.keys.sort
        @lines.each do |line|
          parts = @parts[line]&.map { |part| [part.scope, part.events] } || continued(line, coded)
          parts.each { |scope, events| yield line, scope, events unless scope.only_loads? || events.empty? }
        end
      end

      private

      # The code of +rescue+ and +ensure+ counts as part of the scope around it, whose hooks reach it too.
      def read(iseq, outer)
        return if outer && iseq.first_lineno > @lines.last

        *, details, _label, _path, _real, first, type, _locals, _parameters, _handlers, body = iseq.to_a
        @first_line = first if type == :eval
        depth = outer ? outer.depth + 1 : 0
        scope = %i[rescue ensure].include?(type) ? outer : Scope.new(iseq, type, first..details[:code_location][2], depth)
        return if type == :method && scope.lines.size > 1 && (@lines.bsearch { |line| line >= first } || Float::INFINITY) > scope.lines.end

        read_instructions(body, scope, (type == :method) ? [nil] : [])
        iseq.each_child { |child| read(child, scope) }
      end

      # +events+ are the line events of which one was the last before the current instruction.
      def read_instructions(body, scope, events)
        arriving = {}
        line = 0
        own = nil
        body.each do |item|
          case item
          when Integer then line = item
          when :RUBY_EVENT_LINE then events = own = [line]
          when Symbol then events |= arriving[item] if arriving[item]
          else
            name, operand = item
            note(line, scope, events, own) if own || !FILLERS.include?(name)
            arriving[operand] = events | (arriving[operand] || []) if JUMPS.include?(name)
            events = [] if EXITS.include?(name)
            own = nil
          end
        end
      end

      def note(line, scope, events, own)
        parts = @parts[line] ||= []
        part = parts.find { |known| known.scope.equal?(scope) } || Part.new(scope, events, events).tap { |made| parts << made }
        part.events = own if own
        part.last = events unless events.empty?
      end

      # A line with no instructions continues a string or another literal from an earlier line, unless Ruby dropped it as
      # unreachable.
      def continued(line, coded)
        above = coded.bsearch_index { |other| other > line } || coded.size
        parts = above.zero? ? [] : @parts[coded[above - 1]]
        part = parts.select { |each| each.scope.holds?(line) }.max_by { |each| each.scope.depth }
        (part && !part.scope.only_loads? && !dropped?(line - @first_line + 1)) ? [[part.scope, part.last]] : []
      end

      def dropped?(line, node = tree)
        return false unless node.is_a?(RubyVM::AbstractSyntaxTree::Node) && line.between?(node.first_lineno, node.last_lineno)

        (node.first_lineno == line && node.type.match?(CODE_NODE)) || node.children.any? { |child| dropped?(line, child) }
      end

      def tree
        @tree ||= RubyVM::AbstractSyntaxTree.parse(@source.call)
      rescue SyntaxError
        @tree = :unparsed
      end
    end
  end
end
