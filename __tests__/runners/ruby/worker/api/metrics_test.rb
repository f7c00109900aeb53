# frozen_string_literal: true

require_relative "helper"

class MetricsTest < ApiTest
  class HTTPCalls < Duel::Metric
    attr_reader :log

    def initialize
      @log = [setting(:kind)]
    end

    def open = @log << :open

    def close = @log << :close

    def start_sample(sample) = @log << sample.n

    def stop_sample = 3

    def details = "three"
  end

  def setup = @total = 0

  def metric_class(&body) = Class.new(HTTPCalls) { def self.metric_name = "own" }.tap { |own| own.class_eval(&body) }

  def test_a_sample_is_the_growth_over_its_stretches
    config.metric("rows") { @total }
    totals = measure do |context|
      @total += 2
      context.untimed { @total += 100 }
      @total += 3
    end

    assert_equal({"rows" => 5}, totals)
    assert_kind_of Integer, totals["allocations"]
  end

  def test_several_totals_from_one_hash_that_the_block_keeps_changing
    totals = {"a" => 0, "b" => nil}
    config.metric("a" => {}, "b" => {kind: :ratio}) { totals }
    config.metric("c" => {}) { totals["a"] * 2 }

    assert_equal({"a" => 1, "c" => 2}, measure { totals["a"] += 1 })
  end

  def test_one_unreadable_stretch_makes_the_sample_unreadable
    config.metric("rows") { @total }
    totals = measure do |context|
      @total = nil
      context.untimed { @total = 1 }
    end

    assert_empty totals
  end

  def test_what_a_reading_adds_is_subtracted_from_counts_unless_told_not_to
    config.metric("counted" => {}, "raw" => {calibrate: false}, "ratio" => {kind: :ratio}) do
      @total += 2
      {"counted" => @total, "raw" => @total, "ratio" => @total}
    end

    assert_equal({"counted" => 0, "raw" => 4, "ratio" => 4}, measure { |context| context.untimed {} })
  end

  def test_details_get_the_stretches_and_the_sample
    seen = nil
    config.metric("rows") { [@total, "at #{@total}"] }.details do |stretches, sample|
      seen = [stretches.map { |pair| pair.map(&:context) }, stretches[0][1].total("rows"), sample.n, sample.benchmark.name, Duel.measuring?]
      "said"
    end
    totals = measure(n: 4, name: "a") { |context| context.untimed { @total += 1 } }

    assert_equal [[["at 0", "at 0"], ["at 1", "at 1"]], 0, 4, "a", false], seen
    assert_equal({"rows" => "said"}, totals.details)
  end

  def test_details_by_measure_or_not_at_all
    config.metric("a" => {}, "b" => {}) { nil }.details { {"b" => "only b", "a" => nil} }
    config.metric("c") { 0 }.details {}

    assert_equal({"b" => "only b"}, measure {}.details)
  end

  def test_a_reading_refuses_a_total_that_it_lacks
    reading = Testing.reading({"a" => nil})

    assert_misuse(/unreadable/) { reading.total("a") }
    assert_misuse(/no total named "b"/) { reading.total("b") }
  end

  def test_details_of_stand_ins
    metric = config.metric("rows") { 0 }.details { |((started, stopped)), sample| ((stopped.total("rows") - started.total("rows")) / sample.n).to_s }

    assert_equal "3", Testing.details(metric, [[Testing.reading({"rows" => 1}), Testing.reading({"rows" => 7})]], Testing.sample(n: 2))
  end

  def test_under_around_iteration_a_cheap_metric_pauses_and_a_costly_one_learns
    stretches = {}
    config.metric("cheap") { @total }.details { |all| (stretches[:cheap] = all.size).to_s }
    config.metric("costly") { @total }.costly.details { |all| (stretches[:costly] = all.size).to_s }
    config.around_iteration do |iteration|
      @total += 1
      iteration.call
      @total += 1
    end

    assert_equal({"cheap" => 20, "costly" => 20}, measure(n: 20) { @total += 1 })
    assert_equal({cheap: 22, costly: 1}, stretches)
  end

  def test_a_worker_learns_after_the_first_call_and_untimed_still_pauses_a_costly_metric
    files = {
      ".duel.rb" => 'Duel.config.metric("queries") { LOG.push(:read).size }.costly',
      "duel/a_duel.rb" => <<~RUBY
        around_iteration { |i| untimed { LOG << :other }; LOG << :begin; i.call; LOG << :rollback }
        duel("a") { once { LOG << :connect }; untimed { LOG << :other }; LOG << :insert }
      RUBY
    }

    assert_equal [1, 20], loaded(files) { |session| samples(session, "a", 1, 20).map { |sample| sample.totals["queries"] } }
  end

  def test_metrics_start_in_order_and_stop_in_reverse_outside_the_measuring
    log = []
    %w[a b].each { |name| config.metric(name, calibrate: false) { log.push([name, Duel.measuring?]) && 0 } }
    measure {}

    assert_equal %w[a b b a].map { |name| [name, false] }, log
  end

  def test_a_class_is_made_once_and_pauses_by_stopping
    assert_same HTTPCalls, config.metric(HTTPCalls)
    metric = Testing.in_worker(config) do
      assert_equal({"http_calls" => 6}, measure(n: 5) { |context| context.untimed {} })
      assert_equal({"http_calls" => "three"}, measure {}.details)
      Testing.metrics(config).first
    end

    assert_equal [:counted, :open, 5, 5, 1, :close], metric.log
  end

  def test_a_class_may_pause_in_its_own_way
    config.metric(metric_class { define_method(:pause_sample) {} })

    assert_equal({"own" => 3}, measure { |context| context.untimed {} })
  end

  def test_a_metric_is_stopped_when_the_benchmark_raises
    config.metric(metric_class { define_method(:stop_sample) { log.push(:stopped).size } })
    Testing.in_worker(config) do
      assert_raises(IndexError) { measure { raise IndexError } }
      assert_equal :stopped, Testing.metrics(config).first.log.last
    end
  end

  def test_unavailable_and_wholly_skipped_metrics_are_never_made
    config.measure("http_calls", skip: true)
    config.metric(HTTPCalls)
    config.metric(metric_class { define_singleton_method(:available?) { false } })
    config.metric("a" => {}, "b" => {}) { {"a" => 0, "b" => 0} }
    config.measure(:b, skip: true)

    assert_equal [true, false], %w[b a].map { |name| config.skip?(name) }
    assert_equal 1, Testing.in_worker(config) { Testing.metrics(config).size }
    assert_equal({"a" => 0}, measure {})
  end

  def test_an_instance_knows_its_changed_settings
    config.metric(HTTPCalls)
    config.measure("http_calls", tolerance: 2, allowance: 1)
    metric = Testing.in_worker(config) { Testing.metrics(config).first }

    assert_equal [2, 1, true, false], [metric.setting(:tolerance), metric.setting(:allowance, "http_calls"), metric.within?(7, 3), metric.within?(8, 3)]
    refute Duel::Metric.within?(6, 10, tolerance: 0.5, allowance: 0)
  end

  def test_a_setting_of_one_of_several_measures_needs_its_name
    metric = metric_class { define_singleton_method(:measures) { {"a" => {}, "b" => {floor: 2}} } }.allocate

    assert_equal 2, metric.setting(:floor, "b")
    assert_misuse(/name one: a, b/) { metric.setting(:floor) }
  end

  def test_metrics_are_listed_in_order_with_every_default
    config.metric(:time, kind: :ratio, unit: "µs") { 0 }
    config.metric(HTTPCalls)

    assert_equal [{"time" => {kind: :ratio, unit: "µs"}}, {"http_calls" => {}}], config.metrics.map(&:measures)
    assert_equal [1000, true, 0], config.metrics.first.settings["time"].values_at(:unit_ns, :across, :floor)
  end

  def test_misuses
    config.metric("a") { "many" }

    assert_misuse(/already a measure named "a"/) { config.metric("a") { 0 } }
    assert_misuse(/already a measure named "cpu"/) { config.metric("cpu") { 0 } }
    assert_misuse(/no option colour:/) { config.metric("b", colour: 1) { 0 } }
    assert_misuse(/:counted, :ratio/) { config.measure("a", kind: :gauge) }
    assert_misuse(/needs a block/) { config.metric("b") }
    assert_misuse(/subclass of Duel::Metric/) { config.metric(String) }
    assert_misuse(/must be a number/) { measure {} }
    config.measure("missing", skip: true)
    assert_misuse(/no measure named "missing"/) { measure {} }
  end
end
