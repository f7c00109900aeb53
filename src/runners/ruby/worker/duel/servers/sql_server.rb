# frozen_string_literal: true

module Duel
  module Servers
    # One SQL server's process, seen from the one that prepares workers. A subclass has +connect+, which yields a client.
    class SQLServer
      # Where its socket is.
      attr_reader :folder

      # +port+ is nil for a socket alone.
      def initialize(installation, resource, folder, port)
        @installation = installation
        @resource = resource
        @folder = folder
        @port = port
      end

      def execute(sql) = connect { |client| client.execute(sql) }

      def analyze = connect(&:analyze)

      # The SQL that makes the database's tables and rows again.
      def dump = File.binread("#{folder}/dump.sql".tap { |file| dump_to(file) })

      def kill = @resource.kill(@pid)
    end
  end
end
