# frozen_string_literal: true

module Duel
  module Benchmark
    # Finds the heading that a script prints before a Benchmark.ips block.
    class Headings
      KEPT_BYTES = 2000
      LONGEST = 80
      RULE = /\A[=\-#*~_>]{2,}|\A# /
      DECORATION = /\A[\s=\-#*~_<>]+|[\s=\-#*~_<>:.]+\z/
      # Such as "(34 bytes)".
      FIGURES = /\s*(\([^()]*\d[^()]*\)|\[[^\[\]]*\d[^\[\]]*\])/

      def initialize(source)
        @words = words_of(Names.tidy(source.gsub(/\\[nt]/n, " ")))
        @printed = "".b
        @used = []
      end

      # Starts to note what is printed.
      def listen
        stop
        printed = @printed.clear
        # The script has put an object of its own there.
        return if $stdout.frozen? || $stdout.singleton_methods(false).include?(:write)

        @stream = $stdout
        @stream.define_singleton_method(:write) do |*texts|
          texts.each { |text| printed << text.to_s.b }
          printed.slice!(0...-KEPT_BYTES)
          super(*texts)
        end
      end

      def stop
        @stream&.singleton_class&.remove_method(:write)
        @stream = nil
      end

      # Stops listening, and returns the heading or nil. A script with one block needs none, so the first block takes only
      # a line that is marked as one, such as "== Parsing".
      def take(first:)
        stop
        lines = @printed.lines.map { |line| Names.tidy(line.gsub(/\e\[[\d;]*m/n, "")) }.reject(&:empty?)
        line = marked(lines) || (lines.last unless first)
        heading = line&.gsub(FIGURES, "")&.gsub(DECORATION, "")
        heading.tap { @used << heading } if heading && steady?(heading) && !@used.include?(heading)
      end

      private

      # The last line with words that starts with a rule, or has one below it.
      def marked(lines)
        lines.zip(lines.drop(1)).reverse.find do |line, below|
          line.match?(/[[:alnum:]]/) && (line.match?(RULE) || (below&.match?(RULE) && !below.match?(/[[:alnum:]]/)))
        end&.first
      end

      # A name must be the same on both sides, so its words must come from the script, and not from the code under test.
      # Any script holds most single digits by chance.
      def steady?(heading)
        words = words_of(heading)
        heading.size <= LONGEST && words.any? && (words - @words).empty? && words.grep(/\A\d\z/).empty?
      end

      def words_of(text) = text.downcase.gsub(/(?<=\d)[_,](?=\d{3})/, "").scan(/[[:alnum:]]+/)
    end
  end
end
