# frozen_string_literal: true

module Duel
  class Reach
    # Reads the instructions of one method or block, to find the events that show that a line has run. Ruby has a line
    # event for only one line of each statement, and none for the body of an endless method.
    class Flow
      # Each is a list of line events, by their lines, of which any may come just before the code. Nil stands for entering
      # the method. +own+ is for the line's statement, and +last+ for its last instruction, which a later line may continue.
      Events = Struct.new(:own, :last)

      # Ruby puts these on lines that have no code of their own, such as that of +end+.
      FILLERS = %i[nop leave].freeze
      # A parameter's default counts as code to run if it calls something.
      CALLS = /send|\Aopt_(?!get|set)/
      JUMPS = %i[jump branchif branchunless branchnil].freeze
      EXITS = %i[jump leave throw].freeze

      # The Events of each line that has code.
      attr_reader :lines

      # +body+ is the last item of RubyVM::InstructionSequence#to_a.
      def initialize(body, is_method)
        @lines = {}
        @line = 0
        @events = is_method ? [nil] : []
        @in_parameters = is_method
        # By label, the events from which a jump leads there, and the lines of a +when+ that has only literals.
        @arriving = {}
        @whens = {}
        body.each { |item| read(item) }
      end

      private

      def read(item)
        case item
        when Array then instruction(*item)
        when Integer then @line = item
        when :RUBY_EVENT_CALL then @in_parameters = false
        when :RUBY_EVENT_LINE then statement
        else label(item)
        end
      end

      def statement
        @events = [@line]
        [@line, *@branch].each { |line| (@lines[line] ||= Events.new(nil, @events)).own = @events }
        @branch = nil
      end

      def label(name)
        @events |= @arriving[name] if @arriving[name]
        @branch = @whens[name] if @whens[name]
      end

      # Ruby looks literals up in a table and does not try each +when+, so such a line runs only with its branch.
      def instruction(name, operand = nil, *)
        note if @in_parameters ? name.match?(CALLS) : !FILLERS.include?(name)
        operand.each_slice(2) { |_, label| @whens[label] = [] } if name == :opt_case_dispatch
        if JUMPS.include?(name)
          @arriving[operand] = @events | (@arriving[operand] || [])
          @whens[operand]&.push(@line)
        end
        return unless EXITS.include?(name)

        @events = []
        @branch = nil
      end

      def note
        known = @lines[@line] ||= Events.new(@events, @events)
        known.last = @events unless @events.empty?
      end
    end
  end
end
