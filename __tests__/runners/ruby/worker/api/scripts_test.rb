# frozen_string_literal: true

require_relative "helper"

class ScriptsTest < ApiTest
  USE = {".duel.rb" => 'Duel.config.use :benchmark, scripts: "bench/*"'}.freeze

  def names_of(file, text, more = {}) = loaded(USE.merge(file => text, **more)) { |session| session.definitions.map { _1[:name] } + session.failures }

  # What a job logs as it is opened twice, called once and then twice, and its worker ends.
  def log_of_job(yaml, name, more = {})
    loaded(USE.merge("bench/a.yml" => yaml, **more)) do |session|
      session.open("bench/a.yml: #{name}", "bench/a.yml").close
      samples(session, "bench/a.yml: #{name}", 2)
      session.close
      LOG
    end
  end

  def test_every_form_of_job_is_named
    {
      "benchmark: 1 + 1" => ["1 + 1"],
      "benchmark: [a, a]" => ["a", "a (2)"],
      "benchmark:\n  yes: nil\n  1.0: 1\n  <<: {b: &code x, c: *code}" => ["yes", "1.0", "b", "c"],
      "\uFEFF---\r\nbenchmark:\r\n- name: é\r\n  script: x\r\n- script: |\r\n    y\r\n    z\r\n" => ["é", "y z"],
      "contexts:\n- gems: {shop: 1.0}\n- name: main\n- name: JIT\nbenchmark: x" => ["x", "x [JIT]"]
    }.each { |yaml, names| assert_equal names.map { "bench/a.YAML: #{_1}" }, names_of("bench/a.YAML", yaml) }
  end

  def test_the_pieces_of_a_job_are_one_program
    yaml = <<~YAML
      contexts:
        - prelude: |
            # frozen_string_literal: true
            calls = 10
      prelude: LOG << self.to_s << __LINE__
      teardown: LOG << calls
      benchmark:
        - {name: other, prelude: raise, script: raise}
        - name: counts
          prelude: step = 5
          script: |
            calls += step # a comment
            LOG << "".frozen?
          teardown: LOG << :own
    YAML
    assert_equal ["main", 5, true, true, true, 25, :own], log_of_job(yaml, "counts")
  end

  def test_a_prelude_cannot_put_another_copy_first
    other = Testing.project(File.join(folder, "other"), "shop/part.rb" => "LOG << :other", "helper.rb" => "LOG << :helper")
    yaml = <<~YAML
      contexts:
        - gems: {shop: 0.1.0}
          prelude: LOG << :context
      prelude: |
        gem "shop", "0.1.0"
        $LOAD_PATH.unshift #{other.inspect}
        require "shop/part"
        require "helper"
      benchmark: {a: nil.to_a}
    YAML
    files = {"shop.gemspec" => "", "lib/shop.rb" => "", "lib/shop/part.rb" => "LOG << :own"}
    assert_equal %i[context own helper], log_of_job(yaml, "a", files)
  end

  def test_a_job_that_may_share_a_file_keeps_other_workers_out
    locked = 'LOG << File.open("/tmp/") { |folder| folder.flock(File::LOCK_EX | File::LOCK_NB) }'
    assert_equal [false] * 4, log_of_job("prelude: #{locked}\nbenchmark:\n  a: #{locked}", "a")
  end

  def test_a_mistake_names_its_line
    {
      "name: data" => /\Abench\/a.yml:1: this is not in benchmark_driver's format: the key benchmark is missing/,
      "" => /the key benchmark is missing/,
      "benchmark: x\nprelued: y" => /a.yml:2: benchmark_driver has no key "prelued"/,
      "benchmark:\n  a: [1, 2]" => /a.yml:2: expected text/,
      "benchmark:\n  a: x\n b: y" => /a.yml:\d: this is not valid YAML/,
      "benchmark: \xE9" => /a.yml:1: this is not UTF-8/,
      "\ntype: ruby_stdout\ncommand: x" => /a.yml:2: .*not ruby_stdout/
    }.each { |yaml, pattern| assert_misuse(pattern) { names_of("bench/a.yml", yaml) } }
    assert_misuse(/needs Ruby 99.0 or later/) { log_of_job("required_ruby_version: 99.0\nbenchmark: a", "a") }
  end

  def test_a_block_is_named_by_its_heading_unless_the_library_wrote_that
    script = <<~'RUBY'
      require "benchmark/ips"
      require "shop"
      $stdout.reopen(File::NULL)
      def block = Benchmark.ips { |x| puts "== inside"; x.report("json") { puts "== noise" } }
      puts "== Encoding small (#{SIZE} bytes)"; block
      STDOUT.print "\nSize: ", 1_000, "\n"; block
      puts "Found #{SIZE} rows"; block
      puts "Large input", "-" * 20; block
      puts "Large input"; block
      block
    RUBY
    names = [": Encoding small", ": Size: 1000", " #3", ": Large input", " #5", " #6"].map { "bench/a.rb#{_1}: json" }
    assert_equal names, names_of("bench/a.rb", script, "lib/shop.rb" => "SIZE = 34")
  end

  def test_a_script_may_use_timing_and_wrap_the_job
    script = <<~RUBY
      require "benchmark/ips"
      require "benchmark/timing"
      class Benchmark::IPS::Job; alias_method :plain_run, :run; end
      timing = Benchmark::Timing
      raise unless timing.time_us(timing.now, timing.add_second(timing.now, 1)) >= 1e6
      Benchmark.ips { |x| x.report(timing.stddev([1.0, 5.0])) {} }
    RUBY
    assert_equal ["bench/a.rb: 2.0"], names_of("bench/a.rb", script)
  end

  def test_a_missing_constant_points_to_the_library_if_there_are_two_gemspecs
    files = {"a.gemspec" => "", "b.gemspec" => "", "duel/a_duel.rb" => "Shop.new"}
    assert_match(/several gemspecs \(a.gemspec, b.gemspec\)\. Set c.library/, loaded(files) { _1.failures.first[:error] })
    refute_match(/c.library/, loaded(files.merge(".duel.rb" => "Duel.config.library = nil")) { _1.failures.first[:error] })
  end
end
