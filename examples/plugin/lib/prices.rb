# frozen_string_literal: true

require "socket"

# The library under test: it looks prices up in a key-value server.
class Prices
  def initialize(socket = ENV.fetch("KV_SOCKET"))
    @socket = UNIXSocket.new(socket)
  end

  def total(skus) = ask("MGET", *skus).sum(&:to_i)

  private

  def ask(*words)
    @socket.puts(words.join(" "))
    @socket.gets.split
  end
end
