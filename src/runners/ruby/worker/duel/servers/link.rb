# frozen_string_literal: true

# The extension alone: socket.rb would load io/wait, which is a gem.
require "socket.so"

module Duel
  module Servers
    # A connection to a server, for the plugins' own small clients. A client gem might be the library under test.
    class Link
      # The server went away.
      class Lost < Failed; end

      # With a block, closes the connection after it. For a subclass whose +new+ connects.
      def self.open(*arguments)
        link = new(*arguments)
        yield link
      ensure
        link&.close
      end

      # True once the server lets a client in, for +wait_until+.
      def self.ready?(*arguments)
        self.open(*arguments, &:ready?)
      rescue Lost
        false
      end

      # +address+ is a socket's path, or <tt>host:port</tt>.
      def initialize(server, address)
        @server = server
        @socket = address.start_with?("/") ? UNIXSocket.new(address) : TCPSocket.new(*address.split(":"))
        @socket.binmode
      end

      def ready? = true

      def close = @socket.close

      private

      def write(bytes) = guarded { @socket.write(bytes) }

      def read(count) = guarded { @socket.read(count).then { |bytes| bytes if bytes&.bytesize == count } }

      def read_through(ending) = guarded { @socket.gets(ending).then { |bytes| bytes if bytes&.end_with?(ending) } }

      def text(bytes) = bytes.force_encoding(Encoding::UTF_8)

      def guarded
        yield or raise EOFError
      rescue EOFError, Errno::EPIPE, Errno::ECONNRESET
        raise Lost, "#{@server} closed the connection"
      end
    end
  end
end
