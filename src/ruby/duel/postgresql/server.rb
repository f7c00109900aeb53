# frozen_string_literal: true

module Duel
  module PostgreSQL
    # One running server, seen from the process that prepares workers.
    class Server
      # On a socket, the port is only a part of the file's name.
      SOCKET_PORT = 5432

      CREATE = ["CREATE DATABASE #{Client::DATABASE}", "CREATE EXTENSION pg_stat_statements"].freeze

      # TERM, which is what a killed run sends, makes PostgreSQL wait for its clients, and the KILL that follows would
      # leave its backends and its shared memory behind. This turns TERM into QUIT, on which it clears up at once.
      GUARD = %(trap 'kill -QUIT $!; wait $!' TERM; "$0" "$@" & wait $!)

      attr_reader :folder

      # +port+ is nil for a socket alone.
      def initialize(installation, resource, folder, port)
        @installation = installation
        @resource = resource
        @folder = folder
        @host = port ? Servers::LOOPBACK : folder
        @port = port || SOCKET_PORT
        @listen = {"listen_addresses" => port && @host, "port" => @port, "unix_socket_directories" => %("#{folder}")}
      end

      def start(data, settings)
        @pid_file = "#{data}/postmaster.pid"
        command = [@installation.program("postgres"), "-D", data, *settings.merge(@listen).map { |name, value| "--#{name}=#{Array(value).join(",")}" }]
        @pid = @resource.spawn(@installation.environment(@resource), "/bin/sh", "-c", GUARD, *command, chdir: folder, **@installation.owner.to_h)
        @resource.wait_until("PostgreSQL to start") { File.read(@pid_file).match?(/^ready\s*\z/) }
        self
      end

      def url = "postgresql://#{Client::USER}@#{Servers.escape(@host)}:#{@port}/#{Client::DATABASE}"

      # The last two undo what the user's own variables might say, which even a URL does not.
      def environment
        {
          "DUEL_POSTGRESQL_URL" => url, "DUEL_POSTGRESQL_SOCKET" => socket, "PGHOST" => @host, "PGPORT" => @port.to_s,
          "PGUSER" => Client::USER, "PGDATABASE" => Client::DATABASE, "PGHOSTADDR" => "", "PGSSLMODE" => "disable"
        }
      end

      def create = Client.open(socket, "postgres") { |client| CREATE.each { |sql| client.execute(sql) } }

      def execute(sql) = Client.open(socket) { |client| client.execute(sql) }

      def analyze = Client.open(socket, &:analyze)

      def dump
        file = "#{folder}/dump.sql"
        @resource.run(@installation.environment(@resource), @installation.program("pg_dump"), "--no-sync", "--rows-per-insert=1000", "--file", file, url)
        File.binread(file)
      end

      # Leaves the files whole, so that a server on a copy has nothing to recover.
      def shut_down
        Process.kill("INT", File.read(@pid_file).to_i)
        @resource.wait(@pid)
      end

      private

      def socket = "#{folder}/.s.PGSQL.#{@port}"
    end
  end
end
