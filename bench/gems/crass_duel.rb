# frozen_string_literal: true

require "crass"

RULE = "a.link:hover > span[data-x='1'] { color: #fa0; margin: 0 auto -1.5em; background: url(a.png) }\n"

duel("tokenize") { Crass::Tokenizer.tokenize(RULE) }
duel("parse a rule") { Crass.parse(RULE) }
duel("parse properties") { Crass.parse_properties("width: 10px; font: 12px/1.5 'Sans' !important") }

duel "parse a sheet" do
  once { @sheet = "@media print { #{RULE * 20} }" }
  Crass.parse(@sheet, preserve_comments: true)
end

duel "stringify" do
  once { @tree = Crass.parse(RULE * 5) }
  Crass::Parser.stringify(@tree)
end
