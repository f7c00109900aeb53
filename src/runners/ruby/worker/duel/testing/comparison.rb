# frozen_string_literal: true

require "open3"

module Duel
  module Testing
    # A whole run of the duel command, which needs Node on PATH.
    class Comparison
      COMMAND = File.expand_path("../../../../dist/cli.js", HOME)

      # One benchmark of the result file.
      class Result
        def initialize(fields)
          @fields = fields
        end

        %w[name regressed timed counted details memory n seconds skipped error confirmations].each do |key|
          define_method(key) { @fields.fetch(key) }
        end

        def passed? = @fields.fetch("passed")

        def to_h = @fields
      end

      class << self
        def run(env, base:, candidate:, **options)
          Dir.mktmpdir("duel-") do |dir|
            file = File.join(dir, "result.json")
            flags = flags(base: File.expand_path(base), candidate: File.expand_path(candidate), json: file, **options)
            output = execute(env.merge("DUEL_PLUGIN_PATH" => plugin_path), "--force", *flags)
            result = Wire.parse(File.read(file, encoding: "UTF-8")) if File.size?(file)
            raise Failed, output if result.nil? || result["status"] == "error"

            new(result, output)
          end
        end

        private

        def flags(**options) = options.compact.map { |name, value| "--#{name}=#{value.is_a?(Regexp) ? source_of(value) : value}" }

        def source_of(pattern)
          return pattern.source if pattern.options.nobits?(Regexp::IGNORECASE | Regexp::EXTENDED)

          raise Error, "filter: cannot have the flags i or x, as #{pattern.inspect} does"
        end

        # The plugin under test is on this process's load path, and in neither project.
        def plugin_path
          $LOAD_PATH.map { |folder| File.expand_path(folder) }.select { |folder| File.directory?("#{folder}/duel") }.join(File::PATH_SEPARATOR)
        end

        def execute(env, *arguments)
          Open3.capture2e(env, "node", COMMAND, *arguments).first.force_encoding(Encoding::UTF_8)
        rescue Errno::ENOENT
          raise Failed, "Duel::Testing.compare needs Node 20 or later on PATH"
        end
      end

      attr_reader :output, :results

      def initialize(result, output)
        @passed = result["status"] != "failed"
        @results = result["benchmarks"].map { |fields| Result.new(fields) }
        @output = output
      end

      def passed? = @passed

      def [](name) = results.find { |result| result.name == name }
    end
  end
end
