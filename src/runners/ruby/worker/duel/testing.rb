# frozen_string_literal: true

require "fileutils"
require "rbconfig"
require "tmpdir"
require_relative "../duel"
require_relative "testing/comparison"

module Duel
  # For the tests of a plugin or a .duel.rb. All but +compare+ run in the calling process.
  module Testing
    # What the metrics could read of a sample, by measure name, and what they said of it. The built-in measures vary
    # from run to run, so they are there only when asked for by name.
    class Totals < Hash
      attr_accessor :details

      def self.of(measured, built_in)
        totals = new { |_, name| built_in[name] }.update(measured.totals.except(*built_in.keys).compact)
        totals.details = measured.details
        totals
      end
    end

    @states = {}.compare_by_identity

    class << self
      # Runs the version's prepare blocks and then the worker's, and yields with their variables set.
      def prepare(config, name: "candidate-1", root: config.root, cache: default_cache)
        site = Resource::Site.new(cache: File.expand_path(cache), timeout: config.timeout)
        place = {name: name.sub(/-\d+\z/, ""), root: root.to_s, ruby: RbConfig.ruby, env: ENV.to_h.merge(ruby_first)}
        version = Resource::Preparation.new(site, config.preparations(:version), **place).run
        worker = version.for_worker(name, config.preparations(:worker)).run
        variables = version.variables.merge(worker.variables)
        with_variables(variables) { yield variables }
      ensure
        Duel.finish([-> { worker&.stop }, -> { version&.stop }, -> { site&.close }])
      end

      # Takes one sample of the block. The block keeps its own +self+, and gets the benchmark's context as an argument.
      def measure(config, n: 1, name: "test", **options, &block)
        raise Error, "measure needs a block" unless block

        in_worker(config) do
          benchmark = benchmark_of(config, name, options, Hooks.takes_argument?(block) ? block : proc { block.call })
          run = Session::Run.new(benchmark, config, Hooks.new, @states[config].panel).tap(&:open)
          begin
            run.exact = "explain"
            run.learn(meter = Meter.new)
            Totals.of(run.take(n, meter), meter.totals)
          ensure
            run.close
          end
        end
      end

      # Acts as a single worker for the whole block, so +in_worker+ blocks run and metrics open only once.
      def in_worker(config)
        return yield if @states.key?(config)

        state = @states[config] = Session::State.new(config).tap(&:open)
        yield
      ensure
        @states.delete(config).close if state
      end

      # The live instances, inside +in_worker+.
      def metrics(config) = @states[config]&.metrics || []

      def project(dir, files)
        FileUtils.mkdir_p(dir)
        files.each do |name, text|
          path = File.join(dir, name.to_s)
          FileUtils.mkdir_p(File.dirname(path))
          File.write(path, text)
        end
        dir
      end

      def compare(base, candidate, processes: 2, timeout: nil, limit: nil, warm: nil, filter: nil)
        Comparison.run(ruby_first, base:, candidate:, processes:, timeout:, limit:, warm:, filter:)
      end

      def sample(n: 1, name: "test", **options) = Session::Sample.new(n, DSL::RubyBenchmark.new(name, options, proc {}))

      def reading(totals, context = nil) = Metric::Reading.new(totals, context)

      def details(metric, stretches, sample = self.sample)
        metric = metric.class if metric.is_a?(Metric)
        raise Error, "details needs a metric that was given as a block, not #{metric.inspect}" unless metric.respond_to?(:describe)

        metric.describe(stretches, sample)
      end

      private

      def benchmark_of(config, name, options, work)
        around = config.hooks[:around_iteration].any? || Array(options[:around_iteration]).any?
        iteration = proc do
          value = work.call(self)
          __duel_first_call_done
          value
        end
        DSL::RubyBenchmark.new(name, options, around ? iteration : proc { |_n| work.call(self) })
      end

      def ruby_first = {"PATH" => [File.dirname(RbConfig.ruby), *ENV["PATH"]].join(File::PATH_SEPARATOR)}

      def with_variables(variables)
        before = variables.to_h { |name, _| [name, ENV[name]] }
        ENV.update(variables)
        yield
      ensure
        ENV.update(before)
      end

      def default_cache
        @default_cache ||= Dir.mktmpdir("duel-cache-").tap do |folder|
          owner = Process.pid
          File.chmod(0o755, folder)
          at_exit { FileUtils.rm_rf(folder) if Process.pid == owner }
        end
      end
    end
  end
end
