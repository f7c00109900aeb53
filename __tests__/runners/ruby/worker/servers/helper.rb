# frozen_string_literal: true

$LOAD_PATH.unshift(File.expand_path("../../../../../src/runners/ruby/worker", __dir__))
require "duel/testing"
require "minitest/autorun"

# Uses one plugin in this process, on the real server.
class ServerTest < Minitest::Test
  def config = @config ||= Duel::Config.new(root: Dir.tmpdir)

  # Yields the worker's variables, with its server running and its metrics open.
  def serving
    Duel::Testing.prepare(config) { |env| Duel::Testing.in_worker(config) { yield env } }
  end

  def measure(n: 1, **hooks, &work)
    Duel::Testing.measure(config, n:, **hooks) { |context| (hooks[:around_iteration] ? 1 : n).times { work.call(context) } }
  end

  # Yields the variables of each of +count+ workers of one version, one after the other.
  def workers(count, name: "candidate")
    site = Duel::Resource::Site.new(cache: Duel::Testing.send(:default_cache), timeout: 60)
    version = Duel::Resource::Preparation.new(site, config.preparations(:version), name:, root: Dir.tmpdir, ruby: "ruby", env: ENV.to_h).run
    count.times do
      worker = version.for_worker("#{name}-1", config.preparations(:worker)).run
      Duel::Testing.send(:with_variables, worker.variables) { yield worker.variables }
    ensure
      worker&.stop
    end
  ensure
    version&.stop
    site.close
  end

  # Call it before +use+. The Hash gets the variables that a version's block, and so a process benchmark, is given.
  def version_env = {}.tap { |env| config.prepare(:version) { |version| env.update(version.env) && nil } }

  def assert_failure(pattern, error = Duel::Error, &) = assert_match(pattern, assert_raises(error, &).message)

  def refute_prepared(pattern) = assert_failure(pattern, Duel::Failed) { Duel::Testing.prepare(config) { flunk } }
end
