# frozen_string_literal: true

module Duel
  module MySQL
    # The programs of MySQL or MariaDB on this machine, and how they are run.
    class Installation
      PROGRAM = Servers::Program.new(
        %w[mariadbd mysqld], apt: "mariadb-server", brew: "mariadb",
        places: ["/usr/libexec", "/usr/local/mysql/bin", "#{Servers::Program::HOMEBREW}/opt/{mariadb,mysql}*/bin"]
      )

      # Small files are quick to copy. MySQL and MariaDB each ignore the other's options if those are marked as loose.
      FILES = {
        "loose-innodb-log-file-size" => "16M", "loose-innodb-redo-log-capacity" => "16M", "innodb-doublewrite" => "OFF",
        "innodb-flush-log-at-trx-commit" => 0, "innodb-flush-method" => "nosync", "innodb-use-native-aio" => "OFF",
        "innodb-buffer-pool-size" => "128M", "character-set-server" => "utf8mb4", "skip-log-bin" => true,
        "loose-debug-no-sync" => true, "loose-sync-frm" => "OFF"
      }.freeze

      # Of the performance schema, only statements are wanted.
      SETTINGS = {
        "innodb-buffer-pool-dump-at-shutdown" => "OFF", "innodb-buffer-pool-load-at-startup" => "OFF",
        "innodb-stats-auto-recalc" => "OFF", "max-allowed-packet" => "1G", "default-time-zone" => "+00:00",
        "skip-name-resolve" => true, "event-scheduler" => "OFF", "loose-mysqlx" => "OFF", "loose-auto-generate-certs" => "OFF",
        "performance-schema" => "ON", "performance-schema-instrument" => ["%=OFF", "statement/%=ON"],
        "performance-schema-consumer-events-statements-current" => "ON", "performance-schema-digests-size" => 2000,
        **%w[waits stages statements transactions].to_h { |events| ["performance-schema-events-#{events}-history-long-size", 0] },
        **%w[accounts hosts users].to_h { |rows| ["performance-schema-#{rows}-size", 0] }
      }.freeze

      attr_reader :scheme

      def initialize(version, server:, settings:, scheme:, tcp:, root:)
        @program = PROGRAM.find(version, server, root)
        @version = version.run(@program, "--no-defaults", "--version")
        @settings = settings.transform_keys { |name| name.tr("_", "-") }
        @scheme = scheme
        @tcp = tcp
      end

      def name = "mysql"

      def owner = nil

      # How many servers each side starts before they are needed. Starting takes 0.1 to 0.4 s, much of it spent waiting.
      def ahead = 1

      def identity = [name, @version, FILES, fixed_settings, Server::CREATE, Certificate::FILE]

      def install(resource, data)
        Certificate.write(data) if makes_keys?
        options = arguments(data, {**FILES, **fixed_settings})
        if @version.include?("MariaDB")
          installer = companion(resource, %w[mariadb-install-db mysql_install_db], "mariadb-server")
          resource.run(installer, *options, "--auth-root-authentication-method=normal", "--skip-test-db", "--skip-name-resolve", chdir: data)
        else
          resource.run(@program, *options, "--initialize-insecure", *user, chdir: data)
        end
      end

      def launch(resource, data, folder, installing: false)
        server = Server.new(self, resource, folder, (resource.port if @tcp))
        server.launch(@program, *arguments(data, {**FILES, **SETTINGS, **(installing ? fixed_settings : @settings), **server.places}), *user)
      end

      # A program that comes with the server.
      def companion(resource, names, package)
        folders = [@program, File.realpath(@program)].flat_map { |path| %w[. ../bin ../scripts].map { |place| File.expand_path(place, File.dirname(path)) } }
        Servers::Program.among(names, folders) or resource.failed("#{names.first} is not beside #{@program}. Install the package #{package}")
      end

      private

      # The settings that cannot change once a server's files have been created.
      def fixed_settings = @settings.slice("innodb-page-size", "lower-case-table-names", "character-set-server", "collation-server")

      def makes_keys? = (@version.match(/(\d+)\.(\d+)\.\d+-MariaDB/)&.captures.to_a.map(&:to_i) <=> [11, 4]) >= 0

      def arguments(data, settings)
        options = {**Certificate.settings(data), **settings}.flat_map do |name, values|
          [values].flatten.map { |value| (value == true) ? "--#{name}" : "--#{name}=#{value || "OFF"}" }
        end
        ["--no-defaults", "--datadir=#{data}", *options]
      end

      def user = Process.euid.zero? ? ["--user=root"] : []
    end
  end
end
