# frozen_string_literal: true

require_relative "meter"
require_relative "reach/flow"
require_relative "reach/statements"
require_relative "reach/source"
require_relative "reach/unnamed_templates"

module Duel
  # Finds out which changed lines the benchmarks run. It answers the requests of src/runners/workers/reach/protocol.ts, in
  # a worker that is never timed. Only the changed statements have hooks, so all other code runs at full speed.
  class Reach
    TOP_OF_FILE = ["<top (required)>", "<main>"].freeze
    LOADERS = %w[require require_relative load].freeze

    # A hook on one statement. +marks+ are those of the changed lines that belong to it.
    Probe = Struct.new(:hook, :target, :marks, :seen_aside)

    def initialize
      @meter = Meter.new
      @disarmed = []
      @starting = true
    end

    def answer(request, session) = send(request["step"], request, session)

    private

    # Comes before the version is loaded.
    def follow(request, _session)
      @sources = request["files"].map { |file| Source.new(file["path"], file["lines"], template: file["template"]) }
      by_path = @sources.to_h { |source| [source.path.b, source] }
      @source_at = Hash.new { |known, path| known[path] = (by_path[File.realpath(path).b] if !path.include?("\0") && File.file?(path)) }
      $LOADED_FEATURES.each { |path| @source_at[path]&.give_up }
      @unnamed = UnnamedTemplates.new(@sources.select(&:template?))
      TracePoint.new(:script_compiled) { |event| compiled(event.instruction_sequence, event.eval_script) }.enable
      TracePoint.new(:call) { @used_ractor = true }.enable(target: Ractor.method(:new))
      {}
    end

    # A file that is loaded apart runs up to its benchmark as that is opened, which is still loading.
    def start(request, session)
      @reached = false
      @calls = 0
      @children = Meter.children_cpu
      srand(request["seed"])
      @starting = request["apart"]
      rearm
      @run = session.open(request["name"], request["file"])
      @starting = false
      rearm
      sample(request, session).tap { fill_cache }
    end

    # The lines that fill a cache are judged too, by counts with an empty one. A benchmark may fail without its cache.
    def fill_cache
      Duel.cache.emptied { @run.sample(1, @meter) } if Duel.cache&.hit? && !nothing_to_learn?
    rescue
      nil
    end

    def sample(request, _session)
      samples = []
      waits = Worker::Linux.waits
      samples << take(request["n"]) until samples.size == request["count"] || nothing_to_learn?
      {samples:, calls: @calls, waited: !waits || Worker::Linux.waits > waits, complete: nothing_to_learn?}
    end

    # Hooks do not report from another process or Ractor. A Ractor may outlive the benchmark that made it.
    def finish(_request, _session)
      run, @run = @run, nil
      run&.close
      {ran: @sources.map(&:take_ran), reached: @reached, unseen: !!@used_ractor || Meter.children_cpu > @children}
    end

    def missed(_request, _session) = {missed: @sources.map(&:missed)}

    def take(n)
      @requiring = nil
      @calls += n
      started = Process.clock_gettime(Meter::WALL, :nanosecond)
      totals = @run.sample(n, @meter).totals
      {totals:, collecting: @meter.collected, elapsed: Process.clock_gettime(Meter::WALL, :nanosecond) - started}
    end

    def nothing_to_learn? = @reached && @sources.all?(&:exhausted?)

    # An error here would be raised in the code under test.
    def compiled(iseq, script)
      source = @source_at[iseq.path]
      source, shift = @unnamed.find(iseq, script) unless source
      source&.statements(iseq, script, shift || 0)&.each { |(target, line), marks| watch(target, line, marks) }
    rescue
      source&.give_up
    end

    # Without a line, the hook is on entering the method.
    def watch(iseq, line, marks)
      probe = Probe.new(nil, {target: iseq, target_line: line}, marks)
      probe.hook = TracePoint.new(line ? :line : :call) { hit(probe) }
      probe.hook.enable(**probe.target)
    end

    def rearm = @disarmed.slice!(0..).each { |probe| probe.hook.enable(**probe.target) unless probe.hook.enabled? }

    def hit(probe)
      moment = @meter.running? ? :measured : :aside
      return if probe.seen_aside && moment == :aside

      moment = :loading if @starting || loading?
      probe.marks.each { |mark| mark.note(moment) }
      probe.seen_aside = true if moment == :aside
      @reached = true if moment == :measured
      return unless moment == :measured || @starting

      probe.hook.disable
      @disarmed << probe
    end

    # Whether this thread is inside a file that is being loaded, as by autoload. Reading the stack is slow, so the answer
    # is kept until a +require+ ends, which adds a feature.
    def loading?
      state = [Fiber.current, $LOADED_FEATURES.size]
      return true if @requiring == state

      _, loader = caller_locations.each_cons(2).find { |top, below| TOP_OF_FILE.include?(top.label) && LOADERS.include?(below.base_label) }
      @requiring = state if loader && loader.base_label != "load"
      !loader.nil?
    end
  end
end
