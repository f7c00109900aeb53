# frozen_string_literal: true

require_relative "helper"

class ConfigTest < ApiTest
  def test_defaults
    assert_equal [["duel/**/*_duel.rb"], %w[lib ext], nil, nil, [], nil, ["v*"], nil, folder],
      %i[benchmarks watch library build copy main_branch release_tags ruby root].map { |name| config.public_send(name) }
  end

  def test_configure_yields_the_shared_configuration_and_new_ones_are_independent
    Duel.configure { |c| assert_same Duel.config, c }
    config.watch += ["app"]
    config.watch << "db"

    assert_equal [%w[lib ext app db], %w[lib ext]], [config.watch, Duel::Config.new.watch]
  end

  def test_the_library_is_named_by_the_only_gemspec
    Testing.project(folder, "x.gemspec" => %(# s.name = "old"\n  s.name = "net-shop"))
    assert_equal "net/shop", config.library
    Testing.project(folder, "lib/net-shop.rb" => "")
    assert_equal "net-shop", config.library
    Testing.project(folder, "y.gemspec" => "")
    assert_nil config.library
  end

  def test_the_default_build_needs_ext_and_a_rakefile
    Testing.project(folder, "ext/x.c" => "")
    assert_nil config.build
    Testing.project(folder, "Rakefile" => "", "Gemfile" => "")
    assert_equal "bundle exec rake compile", config.build
    config.build = nil
    assert_nil config.build
  end

  def test_misuse_is_refused
    assert_misuse(/no setting c.speed/) { config.speed = 1 }
    assert_misuse(/:version, :worker/) { config.prepare(:run) {} }
    assert_misuse(/needs a block/) { config.in_worker }
  end

  def test_compare_refuses_a_filter_whose_flags_would_be_lost
    assert_misuse(/filter: cannot have the flags/) { Testing.compare(folder, folder, filter: /cart/i) }
  end

  def test_a_handle_has_a_value_only_inside_a_worker
    made = 0
    handle = config.in_worker { made += 1 }

    assert_misuse(/only inside a worker/) { handle.value }
    Testing.in_worker(config) { 2.times { measure { assert_equal 1, handle.value } } }
    assert_misuse(/only inside a worker/) { handle.value }
    measure { assert_equal 2, handle.value }
  end

  def test_the_other_spelling_of_benchmark_options
    {
      :counted => [:count, false], :timed => [:timing, false], %i[timed counted] => [nil, false],
      %i[counted peak_memory] => [:count, true], %i[timed counted peak_memory] => [nil, true]
    }.each do |judge, expected|
      benchmark = Testing.sample(judge:).benchmark

      assert_equal [*expected, Array(judge)], [benchmark.only, benchmark.peak_memory, benchmark.judge]
    end
    counted = Testing.sample(only: :count).benchmark
    assert_equal [false, true, false], [counted.timed?, counted.counted?, counted.peak_memory?]
    assert_misuse(/judge: must be/) { Testing.sample(judge: :cpu) }
    assert_misuse(/two spellings/) { Testing.sample(judge: :timed, only: :count) }
  end

  def test_the_other_spelling_of_measures
    settings = config.metric("m", kind: :timed, per_iteration: 1, per_sample: 2, size_samples: false) { 0 }.settings["m"]

    assert_equal [:ratio, 1, 2, false], settings.values_at(:kind, :tolerance, :allowance, :sizes_samples)
    assert Duel::Metric.within?(5, 3, per_iteration: 1, per_sample: 2)
  end

  def test_the_other_spelling_of_code_and_of_load
    files = {".duel.rb" => "Duel.config.library = ->(root) { LOG << root.class }", "duel/a_duel.rb" => 'duel_process "a", ruby: "1"'}

    assert_equal ["1", String], loaded(files) { |session| [session.definitions.first[:code], *LOG] }
  end
end
