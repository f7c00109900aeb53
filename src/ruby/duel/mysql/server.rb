# frozen_string_literal: true

module Duel
  module MySQL
    # One running server, seen from the process that prepares workers.
    class Server
      # URLs name a user that no other server has, in case a client ignores their socket.
      USER = "duel"

      CREATE = <<~SQL.freeze
        CREATE DATABASE #{Client::DATABASE};
        #{%w[localhost 127.0.0.1].product([USER, "root"]).map { |host, user| "CREATE USER IF NOT EXISTS #{user}@'#{host}'; GRANT ALL ON *.* TO #{user}@'#{host}' WITH GRANT OPTION;" }.join("\n")}
      SQL

      attr_reader :folder

      # +port+ is nil for a socket alone.
      def initialize(installation, resource, folder, port)
        @installation = installation
        @resource = resource
        @folder = folder
        @port = port
      end

      # The settings that say where it listens and writes.
      def places
        listen = @port ? {"bind-address" => Servers::LOOPBACK, "port" => @port} : {"skip-networking" => true}
        {"socket" => socket, "pid-file" => "#{folder}/mysql.pid", "tmpdir" => folder, "secure-file-priv" => folder, **listen}
      end

      def start(*command)
        @pid = @resource.spawn(*command, chdir: folder, stop_signal: "KILL")
        @resource.wait_until("MySQL to start") { Client.ready?(socket, "mysql") }
        self
      end

      def url
        place = @port ? "#{Servers::LOOPBACK}:#{@port}" : "localhost"
        "#{@installation.scheme}://#{USER}@#{place}/#{Client::DATABASE}#{"?socket=#{socket.split("/").map { |name| Servers.escape(name) }.join("/")}" unless @port}"
      end

      def environment = {"DUEL_MYSQL_URL" => url, "DUEL_MYSQL_SOCKET" => socket}

      def create = Client.open(socket, "mysql") { |client| client.execute(CREATE) }

      def execute(sql) = Client.open(socket) { |client| client.execute(sql) }

      def analyze = Client.open(socket, &:analyze)

      def dump
        file = "#{folder}/dump.sql"
        program = @installation.companion(@resource, %w[mariadb-dump mysqldump], "mariadb-client or mysql-client")
        @resource.run({"MYSQL_PWD" => nil, "MYSQL_HOST" => nil}, program, "--no-defaults", "--protocol=socket", "--socket=#{socket}", "--user=root",
          "--routines", "--skip-comments", "--skip-lock-tables", "--result-file=#{file}", Client::DATABASE)
        File.binread(file)
      end

      # Leaves the files whole, so that a server on a copy has nothing to recover.
      def shut_down
        Process.kill("TERM", @pid)
        @resource.wait(@pid)
      end

      private

      def socket = "#{folder}/mysql.sock"
    end
  end
end
