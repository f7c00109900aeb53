# frozen_string_literal: true

require_relative "helper"

class LoadingTest < ApiTest
  def names(session) = session.definitions.map { |definition| definition[:name] }

  def test_the_order_of_loading_and_of_closing
    files = {
      "shop.gemspec" => "", "lib/shop.rb" => "LOG << :library << File.basename($LOAD_PATH.first)", "duel/a_duel.rb" => "LOG << :file",
      ".duel.rb" => <<~RUBY
        LOG << :config
        Duel.configure do |c|
          %w[a b].each { |name| c.metric(name) { 0 }.open { LOG << "open \#{name}" }.close { LOG << "close \#{name}" } }
          2.times { |index| c.in_worker { |w| LOG << "in \#{index}"; w.at_stop { LOG << "stop \#{index}" } } }
        end
      RUBY
    }

    assert_equal [:config, :library, "lib", :file, "in 0", "in 1", "open a", "open b", "close b", "close a", "stop 1", "stop 0"], log_of(files)
  end

  def test_a_worker_requires_nothing_but_duel
    Testing.project(folder, ".duel.rb" => <<~RUBY, "a_duel.rb" => <<~BENCHMARKS)
      Duel.configure { |c| c.metric("m") { 0 }.costly; c.prepare(:worker) {}; c.in_worker {}; c.around_iteration { |i| i.call } }
    RUBY
      duel("a") {}
      duel_process "b", "true"
      duel_load "c", "GET /", server: "s", json: [1]
    BENCHMARKS
    script = <<~RUBY
      before = $LOADED_FEATURES.dup
      require "duel"
      session = Duel::Session.load(root: Dir.pwd, config: File.expand_path(".duel.rb"), files: ["a_duel.rb"])
      session.definitions
      session.open("a").sample(1, Duel::Meter.new) {}
      p(($LOADED_FEATURES - before).reject { |file| file.start_with?(Duel::HOME, Dir.pwd) }, defined?(Gem))
    RUBY
    output, = Open3.capture2e({"RUBYOPT" => nil}, RbConfig.ruby, "-w", "--disable-gems", "-I", Duel::HOME, "-e", script, chdir: folder)

    assert_equal "[]\nnil\n", output
  end

  def test_a_duel_gem_in_the_bundle_is_not_loaded
    gem = Testing.project("#{folder}/gem", "duel.rb" => "raise", "duel/backtrace.rb" => "raise")
    $LOAD_PATH.unshift(gem)

    assert_equal [], loaded('require "duel"; require "duel/backtrace"', &:failures)
  ensure
    $LOAD_PATH.delete(gem)
  end

  def test_load_replaces_the_require
    files = {"shop.gemspec" => "", "lib/shop.rb" => "raise", ".duel.rb" => "Duel.config.load { |root| LOG << (root == __dir__) }"}

    assert_equal [true], log_of(files)
  end

  def test_a_library_that_does_not_load
    assert_misuse(%r{boom.*lib/shop.rb:1}m, Duel::Session::LibraryError) { loaded("shop.gemspec" => "", "lib/shop.rb" => 'raise "boom"') }
    assert_misuse(/Set c.library/, Duel::Session::LibraryError) { loaded("no_such.gemspec" => "") }
  end

  def test_a_file_that_raises_keeps_no_benchmark_and_spares_the_others
    files = {
      "duel/a_duel.rb" => %(duel("a") {}\nNewCode), "duel/b_duel.rb" => 'duel("b") {}', "duel/c_duel.rb" => "exit",
      "duel/d_duel.rb" => 'require "broken"', "lib/broken.rb" => "def ("
    }
    defined, failures = loaded(files) { |session| [names(session), session.failures] }

    assert_equal ["b"], defined
    assert_equal %w[duel/a_duel.rb duel/c_duel.rb duel/d_duel.rb], failures.map { |failure| failure[:file] }
    assert_match %r{\Auninitialized constant NewCode.*\(NameError\)\n  duel/a_duel.rb:2:in \S+top \(required\)>'$}m, failures.first[:error]
    assert_misuse(/no benchmark named "a"/, Duel::Failed) { loaded(files) { |session| session.open("a") } }
  end

  def test_a_syntax_error_in_a_helper_is_a_misuse
    assert_misuse(%r{\Aduel/helper.rb:1:}) { loaded("duel/a_duel.rb" => 'require_relative "helper"', "duel/helper.rb" => "def (") }
  end

  def test_one_benchmark_file_may_require_another
    files = {
      "duel/a_duel.rb" => 'require_relative "b_duel"; setup { LOG << :a }; duel("a") {}',
      "duel/b_duel.rb" => 'setup { LOG << :b }; duel("b") {}'
    }

    assert_equal %i[b a], log_of(files)
    assert_equal %w[duel/b_duel.rb duel/a_duel.rb], loaded(files) { |session| session.definitions.map { |definition| definition[:file] } }
  end

  def test_a_method_that_the_library_gives_every_object_is_not_a_helper
    assert_equal ["a"], loaded("shop.gemspec" => "", "lib/shop.rb" => "def setup = 1", "duel/a_duel.rb" => 'duel("a") {}') { |session| names(session) }
  end

  def test_files_with_a_byte_order_mark_and_crlf
    files = {".duel.rb" => "\uFEFFDuel.configure do |c|\r\n  c.limit = 1.1\r\nend\r\n", "duel/a_duel.rb" => "\uFEFFduel \"α\" do\r\nend\r\n"}

    assert_equal ["α"], loaded(files) { |session| names(session) }
  end

  def test_errors_in_the_configuration_name_their_line
    {
      "c.limt = 1" => /no setting c.limt/, "Missing" => /NameError/,
      "c.measure('rows', limit: 2)" => /no measure named "rows"/, "c.use :missing" => /no plugin :missing/, "1 2" => /syntax error/,
      "exit 3" => /exit was called, with status 3/, "$stderr.reopen(File::NULL); abort 'Set SHOP_KEY'" => /abort was called: Set SHOP_KEY/
    }.each do |line, pattern|
      assert_misuse(/\A\.duel\.rb:2:.*#{pattern}/m) { loaded(".duel.rb" => "Duel.configure do |c|\n#{line}\nend") }
    end
  end

  def test_a_failing_in_worker_block_is_a_setup_failure
    assert_misuse(/boom.*\.duel\.rb:1/m, Duel::Failed) { loaded(".duel.rb" => 'Duel.config.in_worker { raise "boom" }') }
  end

  def test_benchmarks_from_other_files
    files = {
      ".duel.rb" => 'Duel.config.benchmarks_from("cases/*.txt") { |path, dsl| size = Integer(File.read(path)); dsl.duel("case #{size}") {} }', # standard:disable Lint/InterpolationCheck
      "cases/good.txt" => "3", "cases/bad.txt" => "x"
    }
    definitions, failures = loaded(files) { |session| [session.definitions, session.failures] }

    assert_equal [["case 3", "cases/good.txt"]], definitions.map { |definition| definition.values_at(:name, :file) }
    assert_equal ["cases/bad.txt"], failures.map { |failure| failure[:file] }
  end

  def test_the_engine_learns_all_of_a_metric_and_only_the_changes_to_a_built_in_measure
    measures = loaded({".duel.rb" => <<~RUBY}, &:measures)
      Duel.config.measure("rows", tolerance: 2)
      Duel.config.metric("rows", unit: %w[row rows]) { 0 }
      Duel.config.measure("instructions", limit: 1.05)
    RUBY

    assert_equal({limit: 1.05, fails: true}, measures["instructions"])
    assert_equal({
      kind: :counted, unit: %w[row rows], limit: nil, notice: nil, fails: true, across: true, floor: 0, cpu_floor: 0, unit_ns: nil,
      sizes_samples: true, tolerance: 2, allowance: 0, skip: false
    }, measures["rows"])
  end
end
