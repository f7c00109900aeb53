# frozen_string_literal: true

require "msgpack"

DOCUMENTS = {
  "integers" => (1..200).to_a,
  "records" => Array.new(20) { |index| {"id" => index, "name" => "item #{index}", "price" => index * 1.5, "tags" => %w[a b]} }
}.freeze

DOCUMENTS.each do |name, document|
  duel("pack #{name}") { MessagePack.pack(document) }

  duel "unpack #{name}" do
    once { @packed = MessagePack.pack(document) }
    MessagePack.unpack(@packed)
  end
end
