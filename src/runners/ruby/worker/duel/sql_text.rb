# frozen_string_literal: true

module Duel
  # Takes the values out of SQL, whichever database it was written for. A value may be a secret.
  module SQLText
    # In SQLite and PostgreSQL a backslash is an ordinary character. In MySQL, and after PostgreSQL's E, it escapes the
    # next one.
    PLAIN = /(?:'[^']*+')++/
    ESCAPING = /(?:'(?:[^'\\]++|\\.)*+')++/m
    DOLLAR_QUOTED = /(?<![\w$])(?<tag>\$(?:[a-z_]\w*)?\$).*?\k<tag>/mi
    COMMENT = %r{/\*.*?\*/|--[^\n]*}m

    # One way to read a statement. Names and comments are matched too, because a quote in one starts no string.
    def self.reading(string, name) = /(?<name>#{name})|(?<comment>#{COMMENT})|#{DOLLAR_QUOTED}|#{string}|(?<unclosed>'.*)/m

    STANDARD = reading(/(?<!\w)[eE]#{ESCAPING}|#{PLAIN}/, /"[^"]*"|`[^`]*`/)
    BACKSLASHED = reading(/(?:(?<!\w)[eE])?#{ESCAPING}/, /"[^"]*"|`[^`]*`/)
    MYSQL = reading(/#{ESCAPING}|(?:"(?:[^"\\]++|\\.)*+")++/m, /`[^`]*`/)

    # Only MySQL's adapters quote names with backticks. There, double quotes make a string.
    BACKTICKS = /\A[^'"`]*`/

    NUMBER = /\$\d+|(?<![\w$])(?:0x\h+|\d+(?:\.\d+)?(?:e[-+]?\d+)?)\b/i
    LIST = /\(\?(?:, ?\?)+\)(?:, ?\(\?(?:, ?\?)+\))*/

    class << self
      def without_values(sql) = without_strings(sql).gsub(NUMBER, "?").gsub(LIST, "(…)")

      # It also takes out comments. If the statement can be read in two ways, it is cut where they part.
      def without_strings(sql)
        text = sql.to_s.dup.force_encoding(Encoding::UTF_8).scrub
        readings = [STANDARD, *(BACKSLASHED if text.include?("\\"))]
        readings = [MYSQL] if BACKTICKS.match?(text) && closed?(text, MYSQL)
        sound = readings.select { |reading| readings.one? || closed?(text, reading) }
        one, other = (sound.empty? ? readings : sound).map { |reading| masked(text, reading) }.uniq
        other ? "#{one.chars.take_while.with_index { |char, index| char == other[index] }.join}…" : one
      end

      private

      def closed?(text, reading)
        text.scan(reading) { return false if $~[:unclosed] }
        true
      end

      def masked(text, reading) = text.gsub(reading) { $~[:name] || ($~[:comment] ? "" : "?") }
    end
  end
end
