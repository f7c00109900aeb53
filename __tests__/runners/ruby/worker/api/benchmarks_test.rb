# frozen_string_literal: true

require_relative "helper"

class BenchmarksTest < ApiTest
  def test_a_block_is_called_once_an_iteration_or_once_a_sample_with_n
    assert_equal [:a] * 4 + [1, 3], log_of('duel("a") { LOG << :a }; duel("b") { |n| LOG << n }', 3)
  end

  def test_block_helpers_and_hooks_share_a_context_that_no_other_benchmark_has
    files = {
      "duel/helper.rb" => "def bump = @count += 1",
      "duel/a_duel.rb" => <<~RUBY
        require_relative "helper"
        setup { @count ||= 0 }
        teardown { LOG << @count }
        %w[a b].each { |name| duel(name) { bump } }
      RUBY
    }

    assert_equal [3, 3], log_of(files, 2)
  end

  def test_each_benchmark_is_an_instance_of_a_fresh_class
    classes, singletons = loaded('duel("a") {}; duel("b") {}') do |session|
      contexts = %w[a b].map { |name| session.open(name).context }
      [contexts.map(&:class).uniq.size, contexts.flat_map(&:singleton_methods)]
    end

    assert_equal [2, []], [classes, singletons]
  end

  def test_once_bodies_run_unmeasured_in_the_first_call_after_setup
    source = 'setup { LOG << :setup }; duel("a") { once { LOG << :first }; once { LOG << Duel.measuring? } }'

    assert_equal [:setup, :first, false], log_of(source, 3, 3)
  end

  def test_untimed_nests_and_returns_its_value
    source = 'duel("a") { LOG << Duel.measuring? << untimed { untimed { 1 }; Duel.measuring? } << Duel.measuring? }'

    assert_equal [false, false, false, true, false, true], log_of(source, 1)
  end

  def test_untimed_resumes_when_its_block_raises
    assert_equal [false, true], log_of('duel("a") { untimed { raise "x" } rescue nil; LOG << Duel.measuring? }', 1)
  end

  def test_the_harness_adds_no_object_to_a_count
    source = <<~RUBY
      duel("empty") {}
      duel("plain") { Object.new }
      duel("once") { once { @all = [] }; Object.new }
      duel("loops") { |n| n.times { Object.new } }
      duel("untimed") { untimed { Array.new(9) { [] } }; Object.new }
      duel("hooked", after_iterations: -> { @seen = true }, before_sample: -> { [] }) { Object.new }
      duel("around", around_iteration: [->(i) { [[], i.call] }] * 2, after_iterations: -> { @seen = true }) { untimed { [] }; Object.new }
    RUBY
    metric = 'Duel.configure { |c| c.metric("m") { [0, []] }; c.after_iterations { nil } }'
    [{}, {".duel.rb" => metric}].each do |configuration|
      counts = loaded(configuration.merge("duel/a_duel.rb" => source)) do |session|
        session.definitions.map { |one| samples(session, one[:name], 2, 7, 500).drop(1).map { |sample| sample.totals["allocations"] } }
      end

      assert_equal [[0, 0]] + [[7, 500]] * 6, counts
    end
  end

  def test_files_may_define_constants_and_classes_and_use_their_folder
    source = 'SIZE = 2; class Box; end; duel("a") { LOG << SIZE << Box.name << File.basename(__dir__) }'

    assert_equal [2, "Box", "duel"], log_of(source)
  end

  def test_definitions_carry_their_options_file_and_line
    definitions = loaded(%(\nduel("a", only: :count, limit: 1.1, notice: 1.03) {}\nduel(:b, peak_memory: true) {}), &:definitions)

    assert_equal [
      {kind: "ruby", name: "a", limit: 1.1, notice: 1.03, only: :count, peakMemory: false, alone: false, file: "duel/a_duel.rb", line: 2},
      {kind: "ruby", name: "b", limit: nil, notice: nil, only: nil, peakMemory: true, alone: false, file: "duel/a_duel.rb", line: 3}
    ], definitions
  end

  def test_a_command_gets_a_shell_only_where_process_spawn_would_give_it_one
    definitions = loaded(<<~RUBY, &:definitions)
      duel_process "words", "bin/export  --all", runs: 3
      duel_process "arguments", {"A" => "1", "B" => nil}, "bin/my export", "$HOME"
      duel_process "pipe", "a | b"
      duel_process "builtin", "exit 0"
      duel_process "assignment", "A=1 b"
      duel_process "code", code: "1"
    RUBY

    assert_equal [%w[bin/export --all], ["bin/my export", "$HOME"], *["a | b", "exit 0", "A=1 b"].map { |line| ["/bin/sh", "-c", line] }, nil],
      definitions.map { |definition| definition[:argv] }
    assert_equal [3, {"A" => "1", "B" => nil}, "1"], [definitions[0][:runs], definitions[1][:env], definitions[5][:code]]
  end

  def test_a_load_benchmark_is_defined_for_each_concurrency
    first, second = loaded(<<~RUBY, &:definitions)
      duel_load "add", "post /items", server: "s", concurrency: [1, 16], json: {sku: "A"}, headers: {"X-A": 1}, status: [201, 300...303]
    RUBY

    assert_equal ["add (c=1)", "add (c=16)", 16], [first[:name], second[:name], second[:concurrency]]
    assert_equal ["POST", "/items", '{"sku":"A"}', {"content-type" => "application/json", "x-a" => "1"}, [[201, 201], [300, 302]], nil],
      first.values_at(:method, :path, :body, :headers, :statuses, :limit)
  end

  {
    'duel("a", fast: true) {}' => /no option fast:/,
    'duel("a", only: :cpu) {}' => /only: of duel must be one of :count, :timing/,
    'duel("a", limit: 0.5) {}' => /at least 1/,
    'duel("a", setup: 3) {}' => /must be a lambda/,
    'duel("a")' => /needs a block/,
    'duel("") {}' => /name must be/,
    'duel("a") { |n, m| }' => /one parameter/,
    'duel("a") {}; duel_process("a", "true")' => %r{already a benchmark named "a", at duel/a_duel.rb:2},
    'duel_process "a"' => /either a command or code:/,
    'duel_process "a", "true", code: "1"' => /not both/,
    'duel_process "a", "true", only: :count' => /no option only:/,
    'duel_process "a", "true", runs: 0' => /whole number above 0/,
    'duel_load "a", "GET /"' => /needs server:/,
    'duel_load "a", "GET http://localhost/", server: "s"' => /a method and a path/,
    'duel_load "a", "GET /", server: "s", concurrency: []' => /concurrency:/,
    'duel_load "a", "GET /", server: "s", status: 20' => /an HTTP status/,
    "once {}" => /only inside a benchmark/,
    "setup" => /needs a block/,
    "around_iteration { 1 }" => /must take the iteration/,
    'duel("a") { |n| }; around_iteration { |i| i.call }' => /cannot be under around_iteration/,
    "def untimed = 1" => /a helper cannot be named untimed/,
    "def teardown = 1" => /a helper cannot be named teardown/,
    "duel(1 2)" => /syntax error/
  }.each do |source, pattern|
    define_method(:"test_refuses #{source}") do
      message = assert_raises(Duel::Error) { loaded("\n#{source}") }.message

      assert_match %r{\Aduel/a_duel.rb:2:}, message
      assert_match pattern, message
    end
  end

  def test_a_benchmark_cannot_define_another
    assert_misuse(/only in a benchmark file/) { log_of('duel("a") { duel("b") {} }') }
  end
end
