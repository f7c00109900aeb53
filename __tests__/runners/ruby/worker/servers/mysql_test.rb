# frozen_string_literal: true

require "bigdecimal"
require "trilogy"
require_relative "sql"

class MySQLTest < ServerTest
  include SQLTests

  TRIGGER = "CREATE TRIGGER shout BEFORE INSERT ON items FOR EACH ROW BEGIN SET NEW.name = UPPER(NEW.name); END"

  # The variable tries another server than Debian's, such as MySQL's own.
  def use(sql, server: ENV["DUEL_TEST_MYSQLD"], **options) = config.use(:mysql, sql:, server:, **options)

  def helper = Duel::MySQL

  def connect = Trilogy.new(socket: helper.url[/socket=(.+)/, 1], username: "duel", database: "duel")

  def prefix = "mysql"

  def test_settings_tcp_the_scheme_and_rows_examined
    use(ITEMS, settings: {max_connections: 37}, tcp: true, scheme: :trilogy)
    serving do |env|
      port = Integer(env["DATABASE_URL"][%r{\Atrilogy://duel@127.0.0.1:(\d+)/duel\z}, 1])
      client = Trilogy.new(host: "127.0.0.1", port:, username: "duel", database: "duel")
      assert_equal [[37]], client.query("SELECT @@max_connections").rows
      totals = measure(n: 5) { client.query("SELECT id FROM items WHERE name = 'pen'") }
      assert_equal [5, 5, 15], totals.values_at("mysql_queries", "mysql_rows", "mysql_rows_examined")
      long = "x" * 17_000_000
      assert helper.execute("SELECT '#{long}', NULL") == [[long, nil]]
    end
  end

  # Debian's server, which claims to be a later one, and stops where that would make a key.
  LATER = <<~SH
    #!/bin/sh
    case "$*" in
      *--version*) echo "mariadbd  Ver 11.4.5-MariaDB" ;;
      *--ssl-cert=*) exec /usr/sbin/mariadbd "$@" ;;
      *) exit 1 ;;
    esac
  SH

  def test_a_later_mariadb_makes_no_key_and_still_has_tls
    Dir.mktmpdir do |folder|
      File.write("#{folder}/mariadbd", LATER, perm: 0o755)
      File.symlink("/usr/bin/mariadb-install-db", "#{folder}/mariadb-install-db")
      use(nil, server: "#{folder}/mariadbd")
      serving do
        client = Trilogy.new(socket: helper.socket, username: "duel", ssl_mode: Trilogy::SSL_REQUIRED_NOVERIFY)
        assert_match(/TLS/, client.query("SHOW STATUS LIKE 'Ssl_version'").rows.dig(0, 1))
      end
    end
  end

  def test_a_missing_server_names_its_package
    use(nil, server: "no-mysqld")
    refute_prepared(/no-mysqld was not found.*apt-get install mariadb-server/)
  end
end
