# frozen_string_literal: true

module Duel
  class Resource
    # What to show of a process's log: its errors' messages, the project's own frames below them, and its last lines.
    # The engine does the same for the processes that it starts, in system/tail.ts.
    class Excerpt
      LAST_LINES = 30
      LONGEST_LINE = 600
      MOST_CHARACTERS = 3000
      FRAME = /:\d+:in [`'][^']*'$|^\s+(from \S+:\d+$|at \S|File ".*", line \d)|^\t\S+:\d+( |$)|^\h{8,}-\h{8,} /
      FOREIGN = %r{/(gems|ruby|node_modules)/|<internal:|node:|^\h{8,}-}
      MESSAGE = /:\d+:in [`'][^']*': |\[BUG\]|(Error|Exception)\b|\b(error|ERROR|fatal|FATAL|panic):/

      def initialize(log)
        @lines = log.rstrip.lines(chomp: true)
        @frames, @others = @lines.each_index.partition { |index| @lines[index].match?(FRAME) }
      end

      def to_s
        room = MOST_CHARACTERS
        shown = by_importance.uniq.select { |index| line(index).size < room && (room -= line(index).size + 1) }
        shown.sort.slice_when { |one, other| other > one + 1 }.map { |run| run.map { |index| line(index) }.join("\n") }.join("\n…\n")
      end

      private

      def by_importance
        last = @lines.each_index.to_a.last(LAST_LINES).reverse
        all = @others.select { |index| @lines[index].match?(MESSAGE) || @lines[index + 1]&.match?(FRAME) }
        messages = all.last(1) + all.first(2) + all.last(8).reverse
        nearby = messages.flat_map { |index| [*index - 2..index + 3] } & @others
        frames = messages.flat_map { |index| own_frames_after(index) }
        last.first(1) + messages + last.first(4) + nearby + frames + ((@lines.size > LAST_LINES) ? last - @frames : last)
      end

      def own_frames_after(message) = @frames.lazy.select { |index| index > message && !@lines[index].match?(FOREIGN) }.first(5)

      def line(index)
        text = @lines[index]
        (text.size > LONGEST_LINE) ? "#{text[0, LONGEST_LINE / 2]} … #{text[-LONGEST_LINE / 2..]}" : text
      end
    end
  end
end
