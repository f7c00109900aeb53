# frozen_string_literal: true

require_relative "helper"

# What holds for both SQL plugins. The test class has +use+, +helper+, +connect+ and +prefix+.
module SQLTests
  ITEMS = "CREATE TABLE items (id serial PRIMARY KEY, name text); INSERT INTO items (name) VALUES ('pen'), ('ïnk'), (NULL)"
  ROWS = [%w[1 pen], %w[2 ïnk], ["3", nil]].freeze

  def items = helper.execute("SELECT id, name FROM items ORDER BY id")

  def counts(totals) = totals.values_at("#{prefix}_queries", "#{prefix}_rows")

  def test_counts_are_the_measured_work_alone
    use(ITEMS)
    serving do
      client = connect
      plugin = helper
      totals = measure(n: 4, before_sample: -> { plugin.reset }) do |context|
        client.query("SELECT id, name, id + 1 AS following, id + 2 AS later FROM items")
        context.untimed { client.query("SELECT 1") }
        2.times { |id| client.query("UPDATE items SET name = CONCAT(name, '!') WHERE id = #{id + 1}") }
      end
      assert_equal [12, 20], counts(totals)
      assert_match(/\A2× UPDATE items SET .*\n1× SELECT … FROM items\z/, totals.details["#{prefix}_queries"])
      assert_match(/\A3 rows: SELECT … FROM items\n2 rows: UPDATE/, totals.details["#{prefix}_rows"])
      assert_operator totals["#{prefix}_time"], :>, 0
      assert_equal [0, 0, 0, 0], measure {}.values

      client.query("CREATE TABLE solid_cache_entries AS SELECT id FROM items")
      Object.const_set(:SolidCache, Module.new)
      cached = measure(n: 2) { %w[solid_cache_entries items].each { |table| client.query("SELECT id FROM #{table}") } }
      Object.send(:remove_const, :SolidCache)
      assert_equal [2, 6, "1× select id from items"], [*counts(cached), cached.details["#{prefix}_queries"].downcase]

      undo = ->(iteration) { [client.query("BEGIN"), iteration.call, client.query("ROLLBACK")] }
      assert_equal [20, 20], counts(measure(n: 20, around_iteration: undo) { client.query("INSERT INTO items (name) VALUES ('x')") })
      %i[execute reset].zip([["SELECT 1"], []]) do |name, arguments|
        assert_failure(/#{helper}.#{name} cannot be called while measuring/) { measure { helper.public_send(name, *arguments) } }
      end
    end
  end

  def test_no_worker_sees_what_another_did_and_reset_undoes_it_too
    use(["\uFEFF#{ITEMS.gsub("; ", ";\r\n")};\r\n\r\n", ""], env: %w[FIRST_URL SECOND_URL])
    workers(3) do |env|
      assert_equal [helper.url, helper.url, nil], env.values_at("FIRST_URL", "SECOND_URL", "DATABASE_URL")
      assert_equal 0, File.stat(File.dirname(env.find { |name, _| name.end_with?("_SOCKET") }.last)).mode & 0o077
      helper.execute("CREATE USER visitor")
      client = connect
      2.times do |round|
        helper.reset if round == 1
        assert_equal ROWS, items
        ["CREATE TABLE extra (id int)", "INSERT INTO items (name) VALUES ('pad')", "ALTER TABLE items ADD price int"].each { |sql| client.query(sql) }
        assert_equal %w[4 pad], items.last
      end
    end
  end

  def test_what_populate_loads_is_there_for_workers_and_after_a_reset
    calls = []
    use(nil).populate do |version, env|
      calls << version.name
      Duel::Testing.send(:with_variables, env) { helper.execute("#{ITEMS}; #{self.class::TRIGGER}") }
    end
    workers(2, name: "baseline") do
      helper.execute("DELETE FROM items")
      helper.reset
      assert_equal ROWS, items
      helper.execute("INSERT INTO items (name) VALUES ('pad')")
      assert_equal %w[4 PAD], items.last
    end
    assert_equal %w[baseline], calls
  end

  def test_only_a_worker_has_an_address_that_leads_anywhere
    outside = version_env
    use(nil)
    Duel::Testing.send(:with_variables, {"DATABASE_URL" => "the user's"}) do
      serving { |env| assert_equal helper.url, env["DATABASE_URL"] }
    end
    assert_match(/dev.*null.*only-workers-have-a-server/, outside["DATABASE_URL"])
  end

  def test_bad_sql_is_named
    use("CREATE TABLE items (id int); SELECT price FROM items")
    refute_prepared(/the SQL given to c.use :\w+ failed.*price/)
  end

  def test_a_setting_that_the_server_refuses_is_named
    use(nil, settings: {no_such_setting: 1})
    refute_prepared(/exited with status.*(unrecognized|unknown)[^\n]*no.such.setting/m)
  end
end
