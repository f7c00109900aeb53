# frozen_string_literal: true

require "duel/wire"
require "duel/meter"
require "duel/worker/baton"
require "duel/worker/linux"
require "duel/worker/counter"
require "duel/worker/extensions"
require "duel/worker/gems"
require "duel/worker/jit"
require "duel/worker/loads"
require "duel/worker/padding"
require "duel/worker/runtime"
require "duel/worker/sharing"

module Duel
  module Worker
    autoload :PeakMeter, File.expand_path("peak_meter", __dir__)

    # Answers the engine's requests, which src/runners/workers/protocol.ts describes, for one version.
    class Server
      def initialize(wire, baton)
        @wire = wire
        @baton = baton
        @pid = Process.pid
        @reported = $LOADED_FEATURES.size
      end

      def serve
        while (request = @wire.read)
          Loads.start if request["listLoaded"]
          answer = guarded { send(:"answer_#{request["op"]}", request) }
          @wire.write(answer.merge(stalled: @baton.stalled?, loaded: settle_loaded(request), rubygems: Gems.loaded?))
        end
        @session&.close
      end

      private

      def answer_load(request)
        @root = request["root"]
        @baton.timeout = request["timeout"]
        enter(request)
        requires = Sharing::Requires.new(@root, [*request["config"], *request["plugins"]]) if request["observe"]
        @session = Session.load(root: @root, **request.slice("config", "settings", "files", "scripts", "plugins").transform_keys(&:to_sym)) do
          Jit.start
          Padding.pad_machine_code
        end
        steps = requires&.finish
        Padding.pad_machine_code
        @meter = Meter.new(instructions: Counter.open)
        suite = {benchmarks: @session.definitions, measures: @session.measures} if request["describe"]
        {suite:, failures: @session.failures, steps:, liveObjects: Runtime.settle}
      end

      def answer_state(request) = {digest: Sharing::State.new(@root, request["variables"]).digest}

      def enter(request)
        ENV.replace(request["env"])
        Dir.chdir(@root)
        $LOAD_PATH.insert(1, *(request["loadPath"] - $LOAD_PATH))
        Gems.install(request["gems"])
        Sharing.enter
        Padding.apply(request["padding"])
        srand(request["seed"])
      end

      def answer_open(request)
        open_run(request) if request["turns"].empty?
        take_turns(request) do |runtime|
          open_run(request)
          take_sample(1, runtime, (request["peak"] && PeakMeter.available?) ? PeakMeter.new : @meter)
            .merge(outcome: Duel.outcome&.to_s, response: Duel.response&.to_h, collecting: @meter.collected)
        end
      end

      def open_run(request)
        srand(request["seed"])
        @run = @session.open(request["name"], request["file"])
      end

      def answer_sample(request)
        @run.exact = request["exact"]
        Linux.on_core(request["core"]) do
          take_turns(request) do |runtime|
            request["discarded"].times { @run.sample(request["n"], @meter) }
            with_cache(request) { take_sample(request["n"], runtime, @meter) }
          end
        end
      end

      def answer_close(_request)
        run, @run = @run, nil
        run&.close
        {}
      end

      def answer_profile(request)
        require "duel/profile"
        {profile: with_cache(request["request"]) { Profile.take(@run, request["request"], root: @root) }}
      end

      def with_cache(request, &) = (request["emptyCache"] && Duel.cache) ? Duel.cache.emptied(&) : yield

      def answer_trace(request)
        require "duel/reach"
        (@reach ||= Reach.new).answer(request["request"], @session)
      end

      # After a failure the baton still goes round, so that the other worker can finish its own samples.
      def take_turns(request)
        runtime = Runtime.new(request["collector"])
        samples = []
        failure = nil
        @baton.meet
        request["turns"].each do |mine|
          next @baton.wait unless mine

          failure ||= guarded { samples.push(yield(runtime)) && nil }
          @baton.pass
        end
        failure || {samples:, runtime: runtime.to_h}
      end

      def take_sample(n, runtime, meter)
        started = Process.clock_gettime(Meter::WALL, :nanosecond)
        sample = @run.sample(n, meter) { runtime.start(!@run.collects?) }
        {totals: sample.totals, details: sample.details, cached: Duel.cache&.hit?, elapsed: Process.clock_gettime(Meter::WALL, :nanosecond) - started}
      ensure
        runtime.stop
      end

      # Turns whatever the user's code raises into an answer. A child that it forked must not go on as a second worker.
      def guarded
        yield
      rescue SignalException
        raise
      rescue Exception => error # standard:disable Lint/RescueException
        exit!(error.is_a?(SystemExit) ? error.status : 1) unless Process.pid == @pid
        {error: Duel.describe(error), fault: fault_of(error)}
      ensure
        exit!(0) unless Process.pid == @pid
      end

      def fault_of(error)
        return "code" unless error.is_a?(Error)
        return "objection" if error.is_a?(Objection)

        error.is_a?(Failed) ? "duel" : "misuse"
      end

      # Deals with the files that a request loaded, and lists them if it asks.
      def settle_loaded(request)
        files = $LOADED_FEATURES.drop(@reported)
        @reported = $LOADED_FEATURES.size
        Extensions.move(files)
        request["listLoaded"] ? files + Loads.finish : []
      end
    end
  end
end
