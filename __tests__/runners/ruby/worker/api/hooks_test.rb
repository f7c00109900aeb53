# frozen_string_literal: true

require_relative "helper"

class HooksTest < ApiTest
  # Two of the hook at each of the three levels. +body+ logs ID.
  def at_every_level(hook, body)
    blocks = (1..6).map { |id| "{ #{body.gsub("ID", id.to_s)} }" }
    {
      ".duel.rb" => "Duel.config.#{hook} #{blocks[0]}; Duel.config.#{hook} #{blocks[1]}",
      "duel/a_duel.rb" => "#{hook} #{blocks[2]}; duel('a', #{hook}: [lambda #{blocks[4]}, lambda #{blocks[5]}]) {}; #{hook} #{blocks[3]}"
    }
  end

  def test_hooks_run_from_the_configuration_down_to_the_benchmark
    %i[setup before_sample after_iterations].each { |hook| assert_equal [1, 2, 3, 4, 5, 6], log_of(at_every_level(hook, "LOG << ID")) }
  end

  def test_teardown_runs_in_reverse
    assert_equal [6, 5, 4, 3, 2, 1], log_of(at_every_level(:teardown, "LOG << ID"))
  end

  def test_around_iteration_nests_with_the_first_outermost
    assert_equal [*1..6, *-6..-1], log_of(at_every_level(:around_iteration, "|i| LOG << ID; i.call; LOG << -ID"))
  end

  def test_when_each_hook_runs_and_whether_it_is_measured
    source = <<~RUBY
      %i[setup teardown before_sample after_iterations].each { |hook| send(hook) { LOG << [hook, Duel.measuring?] } }
      duel("a") { LOG << :call }
    RUBY
    before, after = [:before_sample, false], [:after_iterations, true]

    assert_equal [[:setup, false], before, :call, [:after_iterations, false], before, :call, :call, after, [:teardown, false]], log_of(source, 2)
  end

  def test_under_around_iteration_after_iterations_is_inside_each_iteration
    log = []
    around = ->(iteration) { log << Duel.measuring? << iteration.call << Duel.measuring? }
    measure(n: 2, around_iteration: [around, ->(inner) { inner.call && nil }], after_iterations: -> { log << :after }) { :value }

    assert_equal [false, :after, :value, false] * 2, log
  end

  def test_the_time_of_around_iteration_is_in_no_stretch
    meter = Struct.new(:log) do
      %i[reset start stop drain].each { |name| define_method(name) { log << name } }
      def totals = {}
    end
    log = loaded('around_iteration { |i| LOG << :enter; i.call; LOG << :leave }; duel("a") { LOG << :call }') do |session|
      session.open("a").sample(1, meter.new(LOG)) { LOG << :collect }
      LOG
    end

    assert_equal %i[collect reset enter start call drain stop leave], log
  end

  def test_the_iteration_can_be_passed_as_a_block
    calls = 0
    measure(n: 3, around_iteration: ->(iteration) { 1.then(&iteration) }) { calls += 1 }

    assert_equal 3, calls
  end

  def test_the_iteration_must_be_called_exactly_once
    assert_misuse(/hooks_test.rb:\d+ called it not at all/) { measure(around_iteration: ->(_) {}) {} }
    assert_misuse(/more than once/) { measure(around_iteration: ->(iteration) { 2.times { iteration.call } }) {} }
  end

  def test_configuration_hooks_keep_their_self_and_others_run_in_the_context
    seen = []
    config.setup { seen << self }
    measure(setup: -> { seen << self }) { |context| seen << context << self }

    assert_equal [self, seen[2], seen[2], self], seen
  end

  def test_hooks_that_take_a_parameter_get_the_benchmark
    seen = []
    config.setup { |benchmark| seen << benchmark.name }
    measure(name: "a", only: :count, peak_memory: true, before_sample: ->(one) { seen << one.only }, teardown: ->(one) { seen << one.peak_memory }) {}

    assert_equal ["a", :count, true], seen
  end

  def test_a_files_hooks_apply_to_its_own_benchmarks_alone
    files = {
      "duel/a_duel.rb" => 'require_relative "helper"; setup { LOG << :a }; duel("a") {}', "duel/b_duel.rb" => 'duel("b") {}',
      "duel/helper.rb" => "setup { LOG << :helper }"
    }

    assert_equal [:a], log_of(files)
  end

  def test_every_teardown_runs_whatever_fails
    log = []
    config.teardown { log << :outer }

    assert_misuse(/teardown/, RuntimeError) { measure(teardown: -> { raise "teardown" }) {} }
    assert_misuse(/setup/, RuntimeError) { measure(setup: -> { raise "setup" }, teardown: -> { raise "teardown" }) {} }
    assert_misuse(/block/, RuntimeError) { measure { raise "block" } }
    assert_misuse(/new_code/, LoadError) { measure(setup: -> { require "new_code" }) {} }
    assert_equal [:outer] * 4, log
    refute_predicate Duel, :measuring?
  end

  def test_unmeasured_raises_only_in_a_measured_stretch
    measure(before_sample: -> { Duel.unmeasured!("Store.reset") }) { |context| context.untimed { Duel.unmeasured!("Store.reset") } }

    assert_misuse(/Store.reset cannot be called while measuring/) { measure { Duel.unmeasured!("Store.reset") } }
  end
end
