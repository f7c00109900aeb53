# frozen_string_literal: true

require_relative "driver/document"
require_relative "driver/job"

module Duel
  module Benchmark
    # One of benchmark_driver's YAML files. As under that tool, each job gets a process of its own.
    class Driver
      # The types whose jobs are Ruby code. The others run a command and read figures from its output.
      TYPES = %w[ips time memory once].freeze

      KEYS = {
        file: %w[type contexts prelude benchmark teardown loop_count required_ruby_version],
        job: %w[name prelude script teardown loop_count required_ruby_version],
        context: %w[name prelude gems require]
      }.freeze

      def initialize(path, name, dsl, pause)
        @path = path
        @name = name
        @dsl = dsl
        @pause = pause
        @jobs = []
        @names = Names.new
      end

      # The pause lasts until the worker ends.
      def run
        define(Document.read(@path))
        @pause.call
      ensure
        @jobs.each(&:finish)
      end

      private

      def define(top)
        top.refuse("this is not in benchmark_driver's format: the key benchmark is missing") unless top.mapping?
        type = top["type"]&.text || "ips"
        top["type"].refuse("Duel runs the types #{TYPES.join(", ")}, but not #{type}. Give its command to --command") unless TYPES.include?(type)
        top.check_keys(KEYS[:file], "benchmark")
        contexts = contexts_of(top)
        jobs_of(top["benchmark"]).each do |label, script, own|
          contexts.each do |suffix, context|
            job = Job.new(@path, script, levels: [context, top, own].compact)
            @jobs << job
            job.define(@dsl, @names.take("#{@name}: #{Names.tidy(label)}#{suffix}"), peak_memory: type == "memory")
          end
        end
      end

      # Each job's name and script, and its own settings if it has any.
      def jobs_of(benchmark)
        return benchmark.pairs.map { |key, script| [key.text, script] } if benchmark.mapping?

        (benchmark.list? ? benchmark.items : [benchmark]).map do |job|
          next [job.text, job] unless job.mapping?

          job.check_keys(KEYS[:job], "script")
          [(job["name"] || job["script"]).text, job["script"], job]
        end
      end

      # The contexts to run, each with the ending of its benchmarks' names. Those that name releases of gems are there to
      # be compared with the checkout, which is now the baseline's job. If there is no other kind, the last is used for
      # its prelude.
      def contexts_of(top)
        all = top["contexts"]&.items || []
        all.each { |context| context.check_keys(KEYS[:context]) }
        first, *others = all.reject { |context| context["gems"]&.pairs&.any? }
        [["", first || all.last], *others.map { |context| [" [#{Names.tidy(context["name"]&.text || "context #{all.index(context) + 1}")}]", context] }]
      end
    end
  end
end
