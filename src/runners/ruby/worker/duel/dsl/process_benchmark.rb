# frozen_string_literal: true

module Duel
  module DSL
    # What +duel_process+ defines. The engine runs it.
    class ProcessBenchmark
      OPTIONS = {code: Rule.new("Ruby code in a String") { |value| value.is_a?(String) }.or_nil, runs: Rule::COUNT.or_nil}.freeze

      # Process.spawn gives a lone String to the shell if it has one of these characters, or starts with an
      # assignment or one of the shell's own words.
      SHELL_SYNTAX = /[*?{}\[\]<>()~&|\\$;'`"\n#]|\A\s*\w+=/
      SHELL_WORDS = %w[! . : alias break case cd command continue eval exec exit export for if read readonly return set shift
        times trap type ulimit umask unset until wait while].freeze

      attr_reader :name

      def initialize(name, command, options)
        @name = name
        @code, @runs = Rule.check_all(OPTIONS, Spellings.process_options(options), "duel_process").values_at(:code, :runs)
        @env = command.first.is_a?(Hash) ? command.shift.to_h { |key, value| [key.to_s, value&.to_s] } : {}
        raise Error, "duel_process #{name.inspect} needs either a command or code:, and not both" if command.empty? == @code.nil?

        @argv = argv(command) unless @code
      end

      def to_h = {kind: "process", name:, limit: nil, argv: @argv, code: @code, env: @env, runs: @runs}

      private

      def argv(command)
        program, *arguments = command
        literal = program.is_a?(Array) && program.size == 2
        program = Rule::TEXT.check(literal ? program.first : program, "the command of duel_process").to_s
        return [program, *arguments.map { |argument| word(argument) }] if literal || arguments.any?

        (program.match?(SHELL_SYNTAX) || SHELL_WORDS.include?(program.split.first)) ? ["/bin/sh", "-c", program] : program.split
      end

      def word(argument)
        return argument.to_s if argument.is_a?(String) || argument.respond_to?(:to_path)

        raise Error, "the arguments of duel_process must be Strings, not #{argument.inspect}"
      end
    end
  end
end
