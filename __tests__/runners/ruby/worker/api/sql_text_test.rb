# frozen_string_literal: true

require_relative "helper"
require "duel/sql_text"

class SQLTextTest < ApiTest
  MASKED = <<~'SQL'.lines(chomp: true).each_slice(2)
    SELECT "t"."a1" FROM "t" WHERE a = 'it''s' AND b IN (1, 2.5, $3) AND c = 0xBEEF
    SELECT "t"."a1" FROM "t" WHERE a = ? AND b IN (…) AND c = ?
    SELECT 1 FROM "t" WHERE path = 'C:\' AND token = 'secret'
    SELECT ? FROM "t" WHERE path = ? AND token = ?
    INSERT INTO "t" VALUES ('a\', 'secret', 'b\')
    INSERT INTO "t" VALUES (…)
    SELECT * FROM t WHERE a = 'it\'s secret' AND b = 'c\\'
    SELECT * FROM t WHERE a = ? AND b = ?
    SELECT * FROM t WHERE a = 'it\'s secret, isn\'t it' ORDER BY a
    SELECT * FROM t WHERE a = ?…
    SELECT * FROM `t` WHERE a = 'it\'s secret\'' AND b = "secret's"
    SELECT * FROM `t` WHERE a = ? AND b = ?
    SELECT E'it\'s secret', $$it's secret$$, $x$ $$ secret $x$
    SELECT ?, ?, ?
    SELECT/* it's */ "o'clock" FROM t WHERE a = 'secret /*' AND b = '*/'-- it's secret
    SELECT "o'clock" FROM t WHERE a = ? AND b = ?
    SELECT * FROM t WHERE a = 'secret
    SELECT * FROM t WHERE a = ?
  SQL

  def test_no_value_is_left_in_any_dialect
    MASKED.each { |sql, masked| assert_equal masked, Duel::SQLText.without_values(sql) }
    assert_equal "SELECT ?, ?", Duel::SQLText.without_values("SELECT 'a\\\nsecret\xFF', 'b'".b)
  end
end
