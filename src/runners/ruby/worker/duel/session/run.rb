# frozen_string_literal: true

module Duel
  class Session
    # What metrics are told of the sample that they measure.
    Sample = Struct.new(:n, :benchmark) do
      attr_writer :run

      # Nil where an upper bound will do for a count that is expensive to take. Otherwise "count", or "explain" if its
      # details are wanted too.
      def exact = @run ? @run.exact : "explain"

      # Runs +count+ more iterations with their hooks, unmeasured and inside +around+, for +details+ to look into.
      def replay(count, &around) = @run&.replay(count, &around)
    end

    # What a sample measured. Both are by measure name.
    Measured = Struct.new(:totals, :details)

    # One benchmark in one worker, from its +setup+ to its +teardown+.
    class Run
      def self.check(benchmark, *levels)
        return unless benchmark.loops? && [*levels, benchmark.hooks].any? { |hooks| hooks[:around_iteration].any? }

        raise Error, "#{benchmark.name.inspect} takes n and loops itself, so it cannot be under around_iteration. Remove its parameter"
      end

      attr_reader :benchmark, :context

      # As in Sample.
      attr_accessor :exact

      def initialize(benchmark, config, file_hooks, panel)
        @benchmark = benchmark
        @panel = panel
        @stopwatch = Stopwatch.new(panel)
        @context = Context.for(benchmark, config.dsl_modules, @stopwatch)
        @hooks = Hooks::NAMES.to_h do |name|
          [name, config.hooks[name] + (file_hooks[name] + benchmark.hooks[name]).map { |hook| Context.bind(@context, hook) }]
        end
        @after = @hooks[:after_iterations]
        @around = (Around.new(@hooks[:around_iteration], panel) { iterate } if @hooks[:around_iteration].any?)
        @first = true
      end

      # If +setup+ fails, +teardown+ still undoes what it can, as the worker goes on to other benchmarks.
      def open
        @hooks[:setup].each { |hook| call(hook) }
      rescue *FAULTS => error
        begin
          close
        ensure
          raise error, cause: error.cause
        end
      end

      # Takes one sample, and yields once between the +before_sample+ hooks and the measurement. The first sample is
      # special. It has one iteration whatever +n+ is, runs the +once+ bodies, and is followed by the calibration of
      # +learn+.
      def sample(n, meter, &)
        return take(n, meter, &) unless @first

        @first = false
        @stopwatch.rehearsing = true
        measured = take(1, meter, &)
        @stopwatch.rehearsing = false
        @context.__duel_first_call_done
        learn(meter)
        measured
      end

      # Learns what the +around_iteration+ hooks add to costly metrics, where there are both.
      def learn(meter) = @around&.learn { take(1, meter) }

      def take(n, meter)
        @hooks[:before_sample].each { |hook| call(hook) }
        yield if block_given?
        @meter = meter
        @stopwatch.sample(Sample.new(n, @benchmark).tap { |sample| sample.run = self }, meter) { in_own_frame { @around ? @around.repeat(n) : repeat(n) } }
        return Measured.new(meter.totals, {}) unless @panel

        totals = @around ? @around.without_hooks(@panel.totals, n) : @panel.totals
        Measured.new(meter.totals.merge(totals), @panel.details)
      end

      def replay(n, &around)
        @hooks[:before_sample].each { |hook| call(hook) }
        after = proc { @after.each(&:call) }
        hooks = @hooks[:around_iteration]
        work = proc { hooks.any? ? Around.new(hooks, nil) { @context.__duel_call.tap(&after) }.repeat(n) : in_own_frame { @context.__duel_loop(n).tap(&after) } }
        around ? around.call(work) : work.call
      end

      # Whether each sample begins with a metric's own garbage collection.
      def collects? = @panel&.collects?

      def close = Duel.finish(@hooks[:teardown].slice!(0..).reverse.map { |hook| -> { call(hook) } })

      private

      def call(hook) = Hooks.takes_argument?(hook) ? hook.call(@benchmark) : hook.call

      # The interpreter's C frame keeps the iterations' return values alive until it ends. +catch+ starts a new frame,
      # which ends sooner.
      def in_own_frame
        catch do
          yield
          nil
        end
      end

      def repeat(n)
        @stopwatch.go
        @context.__duel_loop(n)
        wind_down
      end

      def iterate
        @stopwatch.go
        value = @context.__duel_call
        wind_down
        value
      ensure
        @stopwatch.halt
      end

      def wind_down
        @after.each { |hook| hook.call }
        @meter.drain
        @stopwatch.halt
      end
    end
  end
end
