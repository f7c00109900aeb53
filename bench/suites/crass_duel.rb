# frozen_string_literal: true

require "crass"

RULE = "a.link:hover > span[data-x='1'] { color: #fa0; margin: 0 auto -1.5em }\n"
SHEET = "/* Print */ @media print { #{RULE * 10} } #{RULE * 5}".freeze
TREE = Crass.parse(RULE * 5)

duel("tokenize a selector") { Crass::Tokenizer.tokenize("ul > li.item") }
duel("tokenize escapes") { Crass::Tokenizer.tokenize('.sm\:w-1\/2::after { content: "\201C" }') }
duel("parse a rule") { Crass.parse(RULE) }
duel("parse a sheet") { Crass.parse(SHEET, preserve_comments: true) }
duel("parse properties") { Crass.parse_properties("width: 10px; font: 12px/1.5 'Sans' !important") }
duel("parse functions") { Crass.parse_properties("width: calc(100% - var(--gap)); color: rgba(0, 0, 0, .5)") }
duel("parse addresses") { Crass.parse_properties("background: url(images/a.png), url( b.svg )") }
duel("parse a font face") { Crass::Parser.parse_rules("@font-face { font-family: Sans; unicode-range: U+0025-00FF, U+4?? }") }
duel("stringify") { Crass::Parser.stringify(TREE) }
