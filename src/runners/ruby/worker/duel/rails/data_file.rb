# frozen_string_literal: true

module Duel
  module Rails
    # The candidate's file of data, which each side loads with its own models and factories.
    class DataFile
      # These are usually in the Gemfile's test group, which is installed but not loaded.
      LIBRARIES = %w[faker ffaker factory_bot fabrication].freeze

      # The file that <tt>duel init</tt> writes has only comments, and must not need the factories to load.
      CODE = /^[ \t]*[^#\s]/

      MAIN = TOPLEVEL_BINDING.receiver

      def initialize(path, seed)
        @candidate = ENV.fetch("DUEL_CANDIDATE_ROOT", ".")
        @path = path
        @seed = seed
        @draws = @depth = 0
      end

      def load
        file = find
        return unless File.binread(file).match?(CODE)

        LIBRARIES.each { |library| require library if Gem.loaded_specs.key?(library) }
        prepare_factory_bot if defined?(::FactoryBot)
        reseed_after(::Fabricate.singleton_class, :create, :build) if defined?(::Fabricate)
        reseed
        Kernel.load(file)
      rescue Failed => error
        abort error.message
      rescue *FAULTS => error
        abort "#{@path} raised: #{Backtrace.new(error, Dir.pwd)}#{advice}"
      end

      private

      # This side's copy is preferred if it is the same, so that +require_relative+ finds this side's code.
      def find
        own, wanted = File.expand_path(@path), File.expand_path(@path, @candidate)
        raise Failed, "data: of c.use :rails names #{@path}, and there is no such file" unless File.file?(wanted)

        (File.file?(own) && File.binread(own) == File.binread(wanted)) ? own : wanted
      end

      def advice
        return if File.identical?(".", @candidate)

        "\nThe baseline loads the candidate's #{@path} too. Set a new column in a factory, or guard what needs new code with defined? or respond_to?."
      end

      def prepare_factory_bot
        ::FactoryBot.find_definitions if ::FactoryBot.factories.none?
        MAIN.extend(::FactoryBot::Syntax::Methods)
        reseed_after(::FactoryBot::FactoryRunner, :run)
      end

      # One side's factory may draw more than the other's, as for a new column. Everything after it would then differ,
      # down to how many rows the file makes. So chance starts afresh after each of the file's calls to a factory.
      def reseed_after(owner, *names)
        around = method(:outermost)
        owner.prepend(Module.new do
          names.each { |name| ruby2_keywords(define_method(name) { |*arguments, &block| around.call { super(*arguments, &block) } }) }
        end)
      end

      def outermost
        @depth += 1
        yield
      ensure
        reseed if (@depth -= 1).zero?
      end

      # Faker draws from +rand+. The numbers are far from those that the fixtures and seeds began with.
      def reseed
        return unless @seed

        seed = @seed + ((@draws += 1) << 32)
        srand(seed)
        ::FFaker::Random.seed = seed if defined?(::FFaker::Random)
      end
    end
  end
end
