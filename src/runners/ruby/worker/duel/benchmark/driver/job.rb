# frozen_string_literal: true

require_relative "checkout"

module Duel
  module Benchmark
    class Driver
      # One job in one context. Its preludes, script and teardowns are compiled as one program, so that they share local
      # variables, magic comments and refinements.
      class Job
        # Code that may write a file that all workers share. benchmark_driver runs one job at a time, so it was safe there.
        SHARES_FILES = %r{/tmp/|\btmpdir\b|\b(File|IO)\.(bin)?write\b|\b(open|new)\b.*["'][wa][bt+]*[:"']}

        # +levels+ are the context, the file and the job's own settings, as far as there are any.
        def initialize(path, script, levels:)
          @path = path
          @levels = levels
          @script = script
          @shares_files = [*pieces("prelude"), script, *pieces("teardown")].any? { |piece| piece.text.match?(SHARES_FILES) }
        end

        def define(dsl, name, **options)
          job = self
          dsl.duel(name, alone: true, setup: -> { job.start }, **options, &work)
          DSL::Catalog.current[name].line = @script.line
        end

        attr_reader :repeat

        # A worker may open a benchmark more than once.
        def start
          return if @repeat

          check_ruby
          @lock ||= File.open("/tmp") if @shares_files
          exclusively { Checkout.keeping(Duel.config.root, required_gems) { @repeat, @teardown = TOPLEVEL_BINDING.dup.eval(source, @path, 1) } }
        end

        def finish
          exclusively(&@teardown) if @teardown
          @lock&.close
        end

        def lock = @lock&.flock(File::LOCK_EX)

        def unlock = @lock&.flock(File::LOCK_UN)

        private

        def work
          job = self
          return proc { |n| job.repeat.call(n) } unless @shares_files

          proc do |n|
            untimed { job.lock }
            job.repeat.call(n)
          ensure
            untimed { job.unlock }
          end
        end

        def exclusively
          lock
          yield
        ensure
          unlock
        end

        def pieces(key) = @levels.filter_map { |level| level[key] }

        def required_gems
          context = @levels.find { |level| level["gems"] }
          return [] if context.nil? || context["require"]&.text&.match?(/\A(false|no|off)\z/i)

          context["gems"].pairs.map { |name, _| name.text }
        end

        def check_ruby
          needed = pieces("required_ruby_version").last&.text or return
          numbers = ->(version) { version.split(".").map(&:to_i).values_at(0..2).map(&:to_i) }
          raise Failed, "it needs Ruby #{needed} or later, and this is #{RUBY_VERSION}" if (numbers.call(RUBY_VERSION) <=> numbers.call(needed)) < 0
        end

        # Evaluates to two lambdas. Each piece starts at its own line of the file, if the pieces are in order there, so
        # that backtraces are right.
        def source
          code = +""
          add = lambda do |piece, before = ""|
            code << "\n" * [piece.line - 1 - code.count("\n"), 0].max << before << piece.text.chomp << "\n"
          end
          pieces("prelude").each(&add)
          add.call(@script, "__bmdv_repeat = lambda do |__bmdv_n| __bmdv_i = -1; while (__bmdv_i += 1) < __bmdv_n; ")
          code << "end end; __bmdv_teardown = lambda do "
          pieces("teardown").each(&add)
          code << "end; [__bmdv_repeat, __bmdv_teardown]"
        end
      end
    end
  end
end
