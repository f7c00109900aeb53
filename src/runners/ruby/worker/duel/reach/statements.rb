# frozen_string_literal: true

module Duel
  class Reach
    # Finds the statements that lines belong to, in the compiled form of one file or one +eval+.
    class Statements
      # A method, a block, or the body of a class, a file or an +eval+.
      Scope = Struct.new(:iseq, :type, :lines, :depth) do
        def only_loads? = type == :top || type == :class

        # A heredoc lies after the method of one line that opens it.
        def holds?(line) = lines.cover?(line) || (type == :method && lines.size == 1)
      end

      CODE_NODE = /CALL|ASGN|RETURN|YIELD|SUPER|\AIF|UNLESS/

      # +lines+ are in ascending order. The block gives the source code, which is seldom needed.
      def initialize(iseq, lines, &source)
        @lines = lines
        @source = source
        @first_line = 1
        # By line and then by scope, the events of the code that is there.
        @parts = {}
        read(iseq, nil)
      end

      # Yields each line with each scope in which it can run after loading, and with the events to watch there.
      def each
        coded = @parts.keys.sort
        @lines.each do |line|
          parts = @parts[line]&.transform_values(&:own) || continued(line, coded)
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

        Flow.new(body, type == :method).lines.each { |line, events| add(line, scope, events) }
        iseq.each_child { |child| read(child, scope) }
      end

      def add(line, scope, events)
        parts = @parts[line] ||= {}.compare_by_identity
        parts[scope] = events if parts[scope].nil? || events.own.include?(line)
      end

      # A line with no instructions continues a string or another literal from an earlier line, unless Ruby dropped it as
      # unreachable.
      def continued(line, coded)
        above = coded.bsearch_index { |other| other > line } || coded.size
        parts = above.zero? ? [] : @parts[coded[above - 1]]
        scope, events = parts.select { |other, _| other.holds?(line) }.max_by { |other, _| other.depth }
        (scope && !scope.only_loads? && !dropped?(line - @first_line + 1)) ? [[scope, events.last]] : []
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
