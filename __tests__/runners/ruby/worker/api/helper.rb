# frozen_string_literal: true

$LOAD_PATH.unshift(File.expand_path("../../../../../src/runners/ruby/worker", __dir__))

require "minitest/autorun"
require "duel/testing"

class ApiTest < Minitest::Test
  Testing = Duel::Testing

  def config = @config ||= Duel::Config.new(root: folder)

  def folder = @folder ||= File.realpath(Dir.mktmpdir("duel-test-"))

  def teardown = @folder && FileUtils.rm_rf(@folder)

  def measure(**options, &block) = Testing.measure(config, **options, &block)

  def assert_misuse(pattern, error = Duel::Error, &block) = assert_match(pattern, assert_raises(error, &block).message)

  # Loads +files+ as a worker would, in a child process, and returns what the block makes of the session.
  # A String stands for a lone benchmark file. The files can add to LOG.
  def loaded(files, plugins = nil)
    files = {"duel/a_duel.rb" => files} if files.is_a?(String)
    root = Testing.project(Dir.mktmpdir(nil, folder), files)
    forked do
      Object.const_set(:LOG, [])
      session = Duel::Session.load(root:, config: files.key?(".duel.rb") ? "#{root}/.duel.rb" : nil, files: files.keys.grep(/_duel\.rb\z/), plugins:)
      yield session if block_given?
    end
  end

  # Opens a benchmark, makes its first call, takes a sample of each size, and closes it.
  def samples(session, name, *sizes)
    meter = Duel::Meter.new
    run = session.open(name)
    run.sample(1, meter) {}
    sizes.map { |n| run.sample(n, meter) {} }
  ensure
    run&.close
  end

  def log_of(files, *sizes)
    loaded(files) do |session|
      session.definitions.each { |definition| samples(session, definition[:name], *sizes) }
      session.close
      LOG
    end
  end

  def forked
    reader, writer = IO.pipe.each(&:binmode)
    pid = fork do
      writer.write(Marshal.dump([yield]))
    rescue Exception => error # standard:disable Lint/RescueException
      writer.write(Marshal.dump([nil, error.class, error.message]))
    ensure
      exit!
    end
    writer.close
    value, error, message = Marshal.load(reader.read)
    Process.wait(pid)
    error ? raise(error, message) : value
  end
end
