# frozen_string_literal: true

module Duel
  class Reach
    # One changed file, and what was seen of its changed lines.
    class Source
      # When the code that one scope has on a line was seen to run. The line <tt>scope :new, -> { order(:id) }</tt> has
      # code in two scopes, of which only the outer runs while loading.
      Mark = Struct.new(:line, :measured, :aside, :loading) do
        def note(moment) = self[moment] = true

        def open? = !measured && (aside || !loading)
      end

      attr_reader :path

      # +path+ is a real path, and +lines+ are in ascending order.
      def initialize(path, lines, template:)
        @path = path
        @lines = lines
        @template = template
        @marks = {}
        @reported = []
        @compiled = @unknown = false
      end

      def template? = @template

      def text = @text ||= File.read(@path, mode: "r:bom|utf-8")

      def give_up = @unknown = true

      # Returns the marks to make at each statement of newly compiled code, by its instruction sequence and line.
      # +script+ is given for an +eval+, whose line numbers are +shift+ more than the file's.
      def statements(iseq, script, shift)
        @compiled = true
        found = {}
        Statements.new(iseq, @lines.map { |line| line + shift }) { script || text }.each do |line, scope, events|
          mark = @marks[[line - shift, scope.depth, !script]] ||= Mark.new(line - shift)
          events.each { |event| (found[[scope.iseq, event]] ||= []) << mark }
        end
        found
      end

      # Whether running more could show nothing new.
      def exhausted? = @compiled && open_lines.empty?

      # The lines that have run in a measured iteration since this was last called.
      def take_ran = (ran - @reported).tap { |lines| @reported += lines }

      # The lines that could have run in a measured iteration and did not, or nil if that is not known.
      def missed
        return if @unknown
        return @lines if @template && !@compiled

        statements(RubyVM::InstructionSequence.compile_file(@path), nil, 0) unless @compiled
        open_lines
      rescue SyntaxError, SystemCallError
        nil
      end

      private

      def ran = @marks.values.select(&:measured).map(&:line).uniq

      def open_lines = @marks.values.select(&:open?).map(&:line).uniq - ran
    end
  end
end
