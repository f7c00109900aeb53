# frozen_string_literal: true

module Duel
  module PostgreSQL
    # One PostgreSQL server.
    class Server < Servers::SQLServer
      # On a socket, the port is only a part of the file's name.
      SOCKET_PORT = 5432

      CREATE = ["CREATE DATABASE #{Client::DATABASE}", "CREATE EXTENSION pg_stat_statements"].freeze

      # TERM, which is what a killed run sends, makes PostgreSQL wait for its clients, and the KILL that follows would
      # leave its backends and its shared memory behind. This turns TERM into QUIT, on which it clears up at once.
      GUARD = %(trap 'kill -QUIT $!; wait $!' TERM; "$0" "$@" & wait $!)

      def launch(data, settings)
        @pid_file = "#{data}/postmaster.pid"
        listen = {"listen_addresses" => @port && host, "port" => port, "unix_socket_directories" => %("#{folder}")}
        options = settings.merge(listen).map { |name, value| "--#{name}=#{Array(value).join(",")}" }
        command = ["/bin/sh", "-c", GUARD, @installation.program("postgres"), "-D", data, *options]
        @pid = @resource.spawn(@installation.environment(@resource), *command, chdir: folder, **@installation.owner.to_h)
        self
      end

      def await = @resource.wait_until("PostgreSQL to start") { File.read(@pid_file).match?(/^ready\s*\z/) }

      def url = "postgresql://#{Client::USER}@#{Servers.escape(host)}:#{port}/#{Client::DATABASE}"

      # The last variable overrides the user's own, which would otherwise apply even to a connection made by URL.
      def environment
        {
          "DUEL_POSTGRESQL_URL" => url, "DUEL_POSTGRESQL_SOCKET" => socket, "PGHOST" => host, "PGPORT" => port.to_s,
          "PGUSER" => Client::USER, "PGDATABASE" => Client::DATABASE, "PGSSLMODE" => "disable"
        }
      end

      def create = Client.open(socket, "postgres") { |client| CREATE.each { |sql| client.execute(sql) } }

      def shut_down
        Process.kill("INT", File.read(@pid_file).to_i)
        @resource.wait(@pid)
      end

      private

      def connect(&) = Client.open(socket, &)

      def dump_to(file)
        @resource.run(@installation.environment(@resource), @installation.program("pg_dump"), "--no-sync", "--rows-per-insert=1000", "--file", file, url)
      end

      def host = @port ? Servers::LOOPBACK : folder

      def port = @port || SOCKET_PORT

      def socket = "#{folder}/.s.PGSQL.#{port}"
    end
  end
end
