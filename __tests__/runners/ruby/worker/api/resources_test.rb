# frozen_string_literal: true

require "socket"
require_relative "helper"

class ResourcesTest < ApiTest
  def prepare(**options) = Testing.prepare(config, **options) { |env| block_given? ? yield(env) : env }

  # What the block makes of a worker's resource, once that has been stopped.
  def with_resource(**options)
    value = nil
    own = Duel::Config.new(root: folder)
    own.prepare(:worker) { |worker| [value = yield(worker)] }
    Testing.prepare(own, **options) {}
    value
  end

  # Small Linux images have no ps, and macOS has no /proc.
  def alive?(pid)
    state = File.directory?("/proc/self") ? File.read("/proc/#{pid}/stat").rpartition(") ").last : `ps -o stat= -p #{Integer(pid)}`
    !state.strip.match?(/\A(Z|\z)/)
  rescue Errno::ENOENT, Errno::ESRCH
    false
  end

  def test_variables_of_the_version_and_the_worker_are_set_for_the_block
    config.prepare(:worker) { |worker| {"DUEL_TEST_B" => "#{worker.name} after #{worker.env["DUEL_TEST_A"]}", "DUEL_TEST_C" => 3} }
    config.prepare(:version) { |version| {"DUEL_TEST_A" => version.name} }
    config.prepare(:version) { :ignored }

    assert_equal ["candidate-1 after candidate", "3"], prepare { ENV.values_at("DUEL_TEST_B", "DUEL_TEST_C") }
    assert_equal %w[DUEL_TEST_A DUEL_TEST_B DUEL_TEST_C], prepare.keys
    refute ENV.key?("DUEL_TEST_A")
  end

  def test_a_process_that_was_killed_or_waited_for_no_longer_fails_a_wait
    with_resource do |worker|
      sleeper = worker.spawn("sleep", "100")
      worker.kill(sleeper)
      refute alive?(sleeper)
      assert worker.wait(worker.spawn("true"))
      assert_match(/status 3\nsorry/, assert_raises(Duel::Failed) { worker.wait(worker.spawn("echo sorry; exit 3")) }.message)
      assert_match(/not the id of a process/, assert_raises(Duel::Error) { worker.kill(sleeper) }.message)
      looks = 0
      assert worker.wait_until { (looks += 1) > 1 }
    end
  end

  def test_blocks_may_agree_on_a_variable_but_not_differ
    2.times { config.prepare(:version) { {"URL" => "a"} } }
    config.prepare(:worker) { {"URL" => "a", "PORT" => "1"} }
    assert_equal "a", prepare["URL"]

    config.prepare(:worker) { {"PORT" => "2"} }
    assert_misuse(/two prepare blocks give PORT different values/, Duel::Failed) { prepare }
  end

  def test_a_worker_cannot_change_its_versions_variable
    config.prepare(:version) { {"URL" => "a"} }
    config.prepare(:worker) { {"URL" => "b"} }

    assert_misuse(/changes URL/, Duel::Failed) { prepare }
  end

  def test_each_block_has_a_short_folder_of_its_own_until_the_end
    dirs = []
    %i[version worker worker].each { |scope| config.prepare(scope) { |resource| dirs << resource.dir } }
    long = Testing.project(File.join(folder, "x" * 120), {})
    config.prepare(:worker) { |worker| UNIXServer.new(worker.path("server.sock")).close }
    lengths = forked do
      ENV["TMPDIR"] = long
      prepare { dirs.uniq.map(&:size) }
    end

    assert_equal [lengths.first] * 3, lengths
    prepare { assert(dirs.all? { |dir| File.directory?(dir) }) }
    refute File.exist?(File.dirname(dirs.first))
  end

  def test_run_is_in_the_root_with_the_versions_ruby_first
    output = with_resource { |worker| worker.run({"A" => "1"}, "ruby", "--disable-gems", "-e", 'puts Dir.pwd, ENV["A"], RUBY_VERSION') }

    assert_equal [folder, "1", RUBY_VERSION], output.split
  end

  def test_run_takes_a_log_and_options_of_spawn
    assert_equal "/\n", with_resource { |worker| worker.run("pwd", log: "my.log", chdir: "/") && File.read(worker.path("my.log")) }
  end

  def test_a_failed_command_shows_the_end_of_its_log
    assert_misuse(/candidate-1: .*status 3\n(\d+\n){29}9999\z/, Duel::Failed) { with_resource { |worker| worker.run("seq 9999 >&2; exit 3") } }
    assert_misuse(/could not start no-such-program/, Duel::Failed) { with_resource { |worker| worker.run("no-such-program") } }
  end

  def test_at_stop_runs_last_first_and_before_processes_are_stopped
    log = []
    pid = with_resource do |worker|
      worker.spawn("sleep", "600").tap { |server| 2.times { |index| worker.at_stop { log << [index, alive?(server)] } } }
    end

    assert_equal [[1, true], [0, true]], log
    refute alive?(pid)
  end

  def test_a_process_gets_its_stop_signal_and_takes_its_children_along
    with_resource do |worker|
      worker.spawn("trap 'echo INT > signal; exit' INT; sleep 600 & echo $! > child; wait", stop_signal: :INT)
      worker.wait_until { File.size?("#{folder}/child") }
    end

    assert_equal "INT\n", File.read("#{folder}/signal")
    child = File.read("#{folder}/child")
    3000.times { alive?(child) ? sleep(0.01) : break }

    refute alive?(child)
  end

  def test_a_process_that_ignores_the_signal_is_killed
    pid = forked do
      Duel::Resource::Child.send(:remove_const, :GRACE_SECONDS)
      Duel::Resource::Child.const_set(:GRACE_SECONDS, 0.01)
      with_resource { |worker| worker.spawn("trap '' TERM; touch ready; sleep 600").tap { worker.wait_until { File.exist?("#{folder}/ready") } } }
    end

    refute alive?(pid)
  end

  def test_a_failing_block_stops_what_was_started
    pid = nil
    config.prepare(:version) { |version| pid = version.spawn("sleep", "600") }
    config.prepare(:worker) { |worker| worker.fail!("no database") }

    assert_misuse(/candidate-1: no database/, Duel::Failed) { prepare }
    refute alive?(pid)
  end

  def test_wait_until_fails_when_a_process_exits_or_time_is_up
    assert_misuse(/status 1\nport taken/, Duel::Failed) do
      with_resource { |worker| worker.spawn("echo port taken; exit 1") && worker.wait_until { false } }
    end
    config.timeout = 0.01
    config.prepare(:worker) { |worker| worker.wait_until { UNIXSocket.new(worker.path("none")) } }
    assert_misuse(/timed out after 0.01 s/, Duel::Failed) { prepare }
  end

  def test_ports_are_free_and_distinct
    ports = with_resource { |worker| [worker.port, worker.free_port] }

    assert_equal 2, ports.uniq.each { |port| TCPServer.new("127.0.0.1", port).close }.size
  end

  def test_a_cached_folder_is_built_once_for_each_key
    builds = 0
    first, again, other = ["a/b", "a/b", ["a", 2]].map do |key|
      with_resource(cache: "#{folder}/cache") { |worker| worker.cached(key) { |dir| File.write("#{dir}/n", builds += 1) } }
    end

    assert_equal first, again
    assert_equal %w[1 2], [first, other].map { |dir| File.read("#{dir}/n") }
  end

  def test_a_half_made_folder_is_never_used
    assert_raises(IOError) { with_resource { |worker| worker.cached("half") { |dir| File.write("#{dir}/part", "") && raise(IOError) } } }

    assert_equal ["whole"], Dir.children(with_resource { |worker| worker.cached("half") { |dir| File.write("#{dir}/whole", "") } })
  end
end
