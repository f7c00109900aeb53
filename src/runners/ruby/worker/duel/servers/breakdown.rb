# frozen_string_literal: true

module Duel
  module Servers
    # Says what a server's measures were made of, per iteration: "12× SELECT … FROM items". src/result/breakdown.ts
    # reads these lines.
    module Breakdown
      LINES = 200
      WIDTH = 160
      SHORT_COLUMNS = 30

      # A measure in one of these units is shown with it. The others count statements.
      AMOUNTS = %w[µs B row block step].freeze

      class << self
        # +growths+ has, for each stretch, a Hash of amounts by label for each measure.
        def of(growths, n, measures)
          sums = growths.reduce { |all, more| all.merge(more) { |_, one, other| one.merge(other) { |_, a, b| a + b } } }
          sums.to_h { |measure, amounts| [measure, describe(amounts, n, Array(measures[measure][:unit]))] }
        end

        # How much each of the numbers in one Hash has grown in the next.
        def difference(before, after) = after.to_h { |label, total| [label, total - before.fetch(label, 0)] }

        # The growth of +measures+ between two listings. A line is a statement's key and its total for each measure, and
        # the block gives the SQL of a key.
        def of_statements(measures, before, after)
          earlier = (before - after).to_h { |line| line.split.then { |key, *totals| [key, totals] } }
          growth = measures.to_h { |measure| [measure, Hash.new(0)] }
          (after - before).each do |line|
            key, *totals = line.split
            sql = yield key
            measures.each_with_index { |measure, index| growth[measure][sql] += totals[index].to_f - earlier.dig(key, index).to_f }
          end
          growth
        end

        # Takes Solid Cache's statements out of a server's +counts+ and its listing, and returns both. The lines and the
        # block are as above.
        def less_cache_traffic(counts, lines)
          traffic = defined?(::SolidCache) ? lines.select { |line| yield(line[/\S+/]).include?(CACHE_TABLE) } : []
          [counts.map.with_index(1) { |count, column| count.to_i - traffic.sum { |line| line.split[column].to_i } }, lines - traffic]
        end

        # Puts a statement on one line. A long list of columns is cut first, because the tables and conditions identify
        # a statement.
        def shorten(sql)
          line = sql.scrub.split.join(" ").sub(/\A(SELECT) (.+?) (FROM) /i) { |whole| ($2.size > SHORT_COLUMNS) ? "#{$1} … #{$3} " : whole }
          (line.size > WIDTH) ? "#{line[0, WIDTH - 1]}…" : line
        end

        private

        def describe(amounts, n, unit)
          ranked = amounts.select { |_, amount| amount.positive? }.sort_by { |label, amount| [-amount, label] }
          return if ranked.empty?

          lines = ranked.first(LINES).map { |label, amount| "#{quantity(amount.fdiv(n), unit)} #{label}" }
          lines << "and #{ranked.size - LINES} more" if ranked.size > LINES
          lines.join("\n")
        end

        def quantity(value, unit)
          figure = (value >= 100) ? value.round.to_s : format("%.3g", value)
          if AMOUNTS.include?(unit.first)
            "#{figure} #{(figure == "1") ? unit.first : unit.last}:"
          else
            "#{figure}×"
          end
        end
      end
    end
  end
end
