# frozen_string_literal: true

module Duel
  module Tests
    SKIPPED = "It is skipped."

    # One test of either framework. +code+ is its method or block, and +handle+ is what its suite needs to run it.
    # +file+ is the file that runs it, which is not where its code is if the test is shared or inherited.
    Test = Struct.new(:suite, :name, :file, :code, :handle) do
      def description
        from, _, to = RubyVM::InstructionSequence.of(code)&.to_a&.dig(4, :code_location) if code
        path, line = code&.source_location
        {name:, file: file || path, source: path && {file: path, from: from || line, to: to || line}}
      end
    end
  end
end
