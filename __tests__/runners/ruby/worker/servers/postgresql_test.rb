# frozen_string_literal: true

require "pg"
require_relative "sql"

class PostgreSQLTest < ServerTest
  include SQLTests

  TRIGGER = <<~SQL
    CREATE FUNCTION shout() RETURNS trigger AS $$ BEGIN NEW.name = upper(NEW.name); RETURN NEW; END $$ LANGUAGE plpgsql;
    CREATE TRIGGER shout BEFORE INSERT ON items FOR EACH ROW EXECUTE FUNCTION shout()
  SQL

  def use(setup, **options) = config.use(:postgresql, setup:, **options)

  def helper = Duel::PostgreSQL

  def connect = PG.connect(helper.url)

  def prefix = "postgres"

  def test_settings_tcp_the_pg_variables_and_prepared_statements
    use(ITEMS, settings: {work_mem: "7MB", enable_seqscan: false}, tcp: true)
    serving do |env|
      assert_match %r{\Apostgresql://duel@127.0.0.1:#{env.fetch("PGPORT")}/duel\z}, env["DATABASE_URL"]
      client = PG.connect
      assert_equal [%w[7MB off]], client.exec("SELECT current_setting('work_mem'), current_setting('enable_seqscan')").values
      client.prepare("find", "SELECT name FROM items WHERE id = $1")
      totals = measure(n: 5) { client.exec_prepared("find", [1]) }
      assert_equal [5, 5], counts(totals)
      assert_operator totals["postgres_blocks"], :>=, 10
      assert_failure(/INSERT statements/) { helper.execute("COPY items FROM stdin") }
    end
  end

  def test_a_query_with_parameters_is_counted_where_it_ran_in_a_transaction
    use(ITEMS)
    serving do
      client = connect
      find = -> { client.exec_params("SELECT name FROM items WHERE id = $1", [1]) }
      undo = ->(iteration) { [client.exec("BEGIN"), iteration.call, client.exec("ROLLBACK")] }
      assert_equal [5, 5], counts(measure(n: 5, around_iteration: undo) { find.call })
      assert_equal [0, 0], counts(measure(n: 5, around_iteration: undo) { |context| context.untimed(&find) })
    end
  end

  def test_statements_that_never_repeat_are_all_counted
    use(nil)
    serving do
      client = connect
      width = 0
      2.times { assert_equal [700, 700], counts(measure(n: 700) { client.exec("SELECT #{Array.new(width += 1, 1).join(",")}") }) }
      assert_equal "1× SELECT $1", measure { client.exec("SELECT 1") }.details["postgres_queries"]
    end
  end

  def test_the_users_service_does_not_lead_a_client_away
    use(ITEMS)
    Dir.mktmpdir do |dir|
      File.write("#{dir}/services", "[own]\nhost=#{dir}\n")
      Duel::Testing.send(:with_variables, {"PGSERVICE" => "own", "PGSERVICEFILE" => "#{dir}/services"}) do
        serving { assert_equal ROWS, PG.connect.exec("SELECT * FROM items ORDER BY id").values }
      end
    end
  end

  def test_a_missing_server_names_its_package
    use(nil, bin: "nowhere")
    refute_prepared(%r{nowhere/postgres was not found.*apt-get install postgresql.*bin: option})
  end
end
