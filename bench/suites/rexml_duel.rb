# frozen_string_literal: true

require "rexml/document"
require "rexml/parsers/pullparser"
require "rexml/parsers/sax2parser"

ENTRIES = Array.new(12) do |index|
  %(<entry id="e#{index}" score="#{index * 7 % 10}"><title>Fish &amp; chips #{index}</title><g:place>Oslo</g:place><body><![CDATA[1 < 2]]></body></entry>)
end
FEED = %(<?xml version="1.0"?>\n<feed xmlns:g="urn:geo"><!-- news -->\n#{ENTRIES.join("\n")}\n</feed>).freeze
NOTE = %(<!DOCTYPE note [<!ENTITY who "Ann">]><note to="Bo">From &who;</note>)
DOCUMENT = REXML::Document.new(FEED)

duel("parse a feed") { REXML::Document.new(FEED) }
duel("expand an entity") { REXML::Document.new(NOTE).root.text }
duel("parse with SAX") { REXML::Parsers::SAX2Parser.new(FEED).parse }
duel("find descendants") { REXML::XPath.match(DOCUMENT, "//title") }
duel("find by attribute") { REXML::XPath.first(DOCUMENT, "/feed/entry[@id='e9']") }
duel("count with a function") { REXML::XPath.first(DOCUMENT, "count(/feed/entry[starts-with(title, 'Fish')])") }
duel("escape text") { REXML::Text.normalize(%(Tom & "Jerry" <3 cheese)) }
duel("copy an element") { DOCUMENT.root.deep_clone }
duel("write") { DOCUMENT.write(+"") }
duel("write with indentation") { DOCUMENT.write(+"", 2) }

duel "pull events" do
  parser = REXML::Parsers::PullParser.new(FEED)
  parser.pull while parser.has_next?
end

duel "build a list" do
  list = REXML::Element.new("list")
  10.times { |index| list.add_element("item", "n" => index.to_s).add_text("An item") }
end
