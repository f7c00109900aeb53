# frozen_string_literal: true

module Duel
  class Session
    # A file that is loaded alone in its workers, and that runs only as far as the benchmark being measured.
    class Apart
      def initialize(loader, path, modules, block)
        @loader = loader
        @catalog = loader.catalog
        @path = path
        @modules = modules
        @block = block
        @fiber = nil
      end

      # Maps the file's benchmarks with the block. The file runs to its end in a child process, so this worker can still
      # load any file.
      def list(&)
        entries, failures, misuse = in_child do
          [list_here(&), @loader.failures]
        rescue Error => error
          [nil, nil, error.message]
        end
        raise Error, misuse if misuse

        @loader.failures.replace(failures)
        entries
      end

      # Continues running the file until it has defined +name+.
      def reach(name)
        @fiber ||= Fiber.new(blocking: true) { catch(self) { run { throw self if Fiber.yield(fiber_locals) == :close } } && nil }
        @fiber.resume&.each { |key, value| Thread.current[key] = value } while @fiber.alive? && !@catalog[name]
        failure = @loader.failures.find { |failed| failed[:file] == @catalog.file_of(@path) }
        raise Failed, failure[:error] if failure
      end

      # Skips the rest of the file, except for its +ensure+ clauses.
      def close
        @fiber.resume(:close) if @fiber&.alive?
      end

      private

      def run(&pause)
        release_main
        @loader.attempt(@path) { @block.call(@path, Object.new.extend(*@modules), pause) }
      end

      def list_here(&)
        run {}
        @catalog.entries.select { |entry| entry.path == @path }.map(&)
      end

      # Benchmarks run on the main fiber, and must see what the file put in <tt>Thread.current[]</tt>.
      def fiber_locals = Thread.current.keys.to_h { |key| [key, Thread.current[key]] }

      # The file may have a top-level method named like one of the DSL's, such as +setup+.
      def release_main
        @modules.flat_map(&:public_instance_methods).each do |name|
          Loader::MAIN.define_singleton_method(name) do |*args, **options, &block|
            Object.instance_method(name).bind_call(self, *args, **options, &block)
          end
        end
      end

      def in_child
        Forked.call do
          yield
        rescue Exception => error # standard:disable Lint/RescueException
          failed(Duel.describe(error))
        end
      rescue Forked::Ended => error
        failed("it ended Ruby as it loaded (#{error.message})")
      end

      def failed(error) = [[], [*@loader.failures, {file: @catalog.file_of(@path), error:}]]
    end
  end
end
