# frozen_string_literal: true

module Duel
  module MySQL
    # One MySQL or MariaDB server.
    class Server < Servers::SQLServer
      # URLs name a user that no other server has, in case a client ignores their socket.
      USER = "duel"

      ACCOUNTS = [USER, "root"].product(["localhost", Servers::LOOPBACK]).map { |user, host| "#{user}@'#{host}'" }.join(", ").freeze

      CREATE = "CREATE DATABASE #{Client::DATABASE}; CREATE USER IF NOT EXISTS #{ACCOUNTS}; GRANT ALL ON *.* TO #{ACCOUNTS} WITH GRANT OPTION"

      # The settings that say where it listens and writes.
      def places
        listen = @port ? {"bind-address" => Servers::LOOPBACK, "port" => @port} : {"skip-networking" => true}
        {"socket" => socket, "pid-file" => "#{folder}/mysql.pid", "tmpdir" => folder, "secure-file-priv" => folder, **listen}
      end

      def launch(*command)
        @pid = @resource.spawn(*command, chdir: folder, stop_signal: "KILL")
        self
      end

      def await = @resource.wait_until("MySQL to start") { Client.ready?(socket, "mysql") }

      def url
        return "#{@installation.scheme}://#{USER}@#{Servers::LOOPBACK}:#{@port}/#{Client::DATABASE}" if @port

        "#{@installation.scheme}://#{USER}@localhost/#{Client::DATABASE}?socket=#{Servers.escape(socket).gsub("%2F", "/")}"
      end

      def environment = {"DUEL_MYSQL_URL" => url, "DUEL_MYSQL_SOCKET" => socket}

      def create = Client.open(socket, "mysql") { |client| client.execute(CREATE) }

      def shut_down
        Process.kill("TERM", @pid)
        @resource.wait(@pid)
      end

      private

      def connect(&) = Client.open(socket, &)

      def dump_to(file)
        program = @installation.companion(@resource, %w[mariadb-dump mysqldump], "mariadb-client or mysql-client")
        login = ["--no-defaults", "--protocol=socket", "--host=localhost", "--socket=#{socket}", "--user=root"]
        @resource.run({"MYSQL_PWD" => nil}, program, *login, "--routines", "--skip-comments", "--result-file=#{file}", Client::DATABASE)
      end

      def socket = "#{folder}/mysql.sock"
    end
  end
end
