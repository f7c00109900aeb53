# frozen_string_literal: true

Duel.configure do |c|
  c.library = "prices"
  c.use :kv
end
