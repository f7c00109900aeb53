# frozen_string_literal: true

PRICES = {"apple" => 3, "pear" => 4, "plum" => 2}.freeze

duel_kv "prices: total", PRICES, only: :count do
  once { @prices = Prices.new }
  @prices.total(PRICES.keys)
end
