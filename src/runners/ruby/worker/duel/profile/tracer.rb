# frozen_string_literal: true

module Duel
  module Profile
    # Counts exactly, for each stack, its steps (lines, calls and blocks run), its objects and the methods that it
    # calls. Work in gems is charged to the project's line that called them. Most of an application's events are in
    # gems, so those events are handled as cheaply as possible.
    class Tracer < Pass
      EVENTS = %i[line call return b_call b_return c_call].freeze
      # C methods that cost next to nothing, and would crowd out the calls that matter.
      TRIVIAL = %i[== != === ! < <= > >= size length empty? nil?].to_h { |name| [name, true] }.freeze
      EVENTS_BETWEEN_CLOCK_READINGS = 1024

      def initialize(...)
        super
        @events = @unsettled = @mark = 0
        @node = Tree::ROOT
        # The stack under the running frame, or nil if that frame is not the project's.
        @below = nil
        @following = false
        @steps = Hash.new(0)
        @objects = Hash.new(0)
        @calls, @stacks, @foreign = Array.new(3) { {}.compare_by_identity }
      end

      def start
        super
        @unsettled = 0
        @mark = allocated
      end

      def stop
        settle
        super
      end

      private

      # Tracing empties Ruby's inline caches, and filling them allocates, so one iteration runs first without being
      # counted.
      def observe
        @trace = TracePoint.new(*EVENTS) { |event| @following ? follow(event) : (watch_clock if clock_due?) }
        @trace.enable
        @run.sample(1, Meter.new) {}
        @following = true
        sample if @trace.enabled?
        @trace.disable ? counts : {"cut" => true}
      ensure
        @trace&.disable
      end

      def clock_due? = (@events += 1) % EVENTS_BETWEEN_CLOCK_READINGS == 0

      def watch_clock = overdue? && @trace.disable

      # Counts are assigned to a stack only at events that may change the stack. The handler's own allocations are not
      # counted.
      def follow(event)
        kind = event.event
        return if kind == :c_call && TRIVIAL[event.method_id]

        due = clock_due?
        settling = @below || due || ((kind == :call || kind == :b_call) && !@foreign[event.path])
        settle if settling
        watch_clock if due
        step(kind, event)
        @mark = allocated if settling
      end

      def settle
        return unless running?

        made = allocated - @mark
        @objects[@node] += made
        @steps[@node] += @unsettled
        @unsettled = 0
      end

      # A call's line is looked up, because in a method chain over several lines it differs from that of the last line
      # event.
      def step(kind, event)
        case kind
        when :line then move(event) if @below
        when :c_call then call(event, event) if @below
        when :call then enter(event, @below && caller_locations(4, 1).first)
        when :b_call then enter(event, nil)
        else return leave
        end
        @unsettled += 1
      end

      def move(place)
        site = @tree.site(place.path, place.lineno)
        @node = @tree.child(@below, site) if site
      end

      def call(event, from)
        move(from)
        return unless running?

        methods = @calls[event.defined_class] ||= {}
        (methods[event.method_id] ||= Hash.new(0))[@node] += 1
      end

      def enter(event, from)
        call(event, from) if from
        stack.push(@node, @below)
        foreign = @foreign[event.path] ||= !@tree.site(event.path, 1)
        @below = foreign ? nil : @node
        move(event) if @below
      end

      def leave
        frames = stack
        @below = frames.pop
        @node = frames.pop || Tree::ROOT
      end

      def stack = @stacks[Fiber.current] ||= []

      def counts
        calls = @calls.flat_map do |owner, methods|
          methods.map { |name, counts| [label(owner, name), counts.to_a] }
        end
        {"work" => @steps.map { |node, steps| [node, steps, @objects[node]] }, "calls" => calls}
      end

      def label(owner, method)
        name = owner && name_of(owner)
        return method.to_s unless name

        name.start_with?("#<Class:") ? "#{name[8..-2]}.#{method}" : "#{name}##{method}"
      end
    end
  end
end
