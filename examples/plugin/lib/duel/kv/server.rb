# frozen_string_literal: true

# A small key-value server on the Unix socket that its argument names. A command and its answer are each a line of words.

require "socket"

store = {}
counts = Hash.new(0)
commands = {
  "GET" => ->(key) { store[key] },
  "MGET" => ->(*keys) { store.values_at(*keys) },
  "SET" => ->(key, value) { store[key] = value },
  "FLUSH" => -> { store.clear.size },
  "STATS" => -> { counts.to_a }
}

# The socket gets its name only once it listens.
server = UNIXServer.new("#{ARGV[0]}.new")
File.rename("#{ARGV[0]}.new", ARGV[0])

loop do
  Thread.new(server.accept) do |client|
    client.each_line do |line|
      name, *arguments = line.split
      counts[name] += 1
      client.puts([commands.fetch(name).call(*arguments)].join(" "))
    end
  ensure
    client.close
  end
end
