# frozen_string_literal: true

require_relative "../rails/passwords"
require_relative "application"
require_relative "minitest_suite"
require_relative "reach"
require_relative "recorder"
require_relative "rspec_suite"

module Duel
  module Tests
    # Answers the requests of src/runners/ruby/tests/protocol.ts. While it works on one, it tells the engine of each step
    # and waits for a reply, so that the engine can tell a long suite from a test that hangs.
    class Server
      def initialize(wire)
        @wire = wire
        @root = Dir.pwd
        @reported = $LOADED_FEATURES.size
        @pid = Process.pid
      end

      def serve
        request = next_request or return
        answer = load_tests(request)
        Rails::Passwords.remembered { @rspec.around { answer_requests(answer) } }
      rescue *FAULTS => error
        @wire.write(error: Duel.describe(error), stalled: false, loaded: [], rubygems: true) if Process.pid == @pid
      end

      # A suite calls this before each test.
      def started(test)
        tell(event: "started", index: @indices.fetch(test))
        Application.empty_cache
        srand(@seeds.fetch(@indices.fetch(test)))
        @recorder.take
      end

      # +failure+ is nil for a test that passed.
      def finished(test, failure)
        tell(event: "finished", index: @indices.fetch(test), failure:, requests: @recorder.take, ran: @reach.take_ran)
      end

      private

      def load_tests(request)
        @recorder = Recorder.new(@root, foreign: request["foreign"])
        @reach = @recorder.reach = Reach.new(request["followed"], @recorder)
        Application.prepare(@recorder) { |event| tell(event) }
        @rspec = RSpecSuite.new(request["files"])
        @suites = [MinitestSuite.new, @rspec]
        failures = request["files"].filter_map { |file| load_file(file) }
        raise Failed, "They did not boot a Rails application." unless Application.booted? || failures.any?

        @tests = @suites.flat_map(&:tests)
        @indices = @tests.each_with_index.with_object({}.compare_by_identity) { |(test, index), known| known[test] = index }
        {event: "loaded", tests: @tests.map(&:description), failures:}
      end

      # The first file boots the application. If that fails, so would all the others.
      def load_file(file)
        require File.expand_path(file, @root)
        tell(event: "step") && nil
      rescue *FAULTS => error
        own_syntax = error.is_a?(SyntaxError) && error.message.include?(file)
        raise unless own_syntax || Application.booted?

        {file:, error: Duel.describe(error)}
      end

      def answer_requests(answer)
        while (request = exchange(answer))
          answer = send(:"answer_#{request["step"]}", request)
        end
      end

      def answer_run(request)
        @seeds = request["tests"].to_h
        @recorder.finds_loops = request["loops"]
        chosen = @tests.values_at(*@seeds.keys)
        @suites.each { |suite| suite.run(chosen.select { |test| test.suite.equal?(suite) }, self) }
        {event: "done"}
      end

      def answer_reach(_request) = {event: "reach", missed: @reach.stop}

      def tell(event) = exchange(event) || exit!(0)

      # A child that a test forked must not go on as a second worker.
      def exchange(answer)
        exit!(0) unless Process.pid == @pid
        loaded = $LOADED_FEATURES.drop(@reported)
        @reported = $LOADED_FEATURES.size
        @wire.write(answer.merge(stalled: false, loaded:, rubygems: true))
        next_request
      end

      def next_request = @wire.read&.fetch("request")
    end
  end
end
