# frozen_string_literal: true

module Duel
  module Profile
    # Exact counts for each stack: its steps (lines, calls and blocks run), its objects, and the methods that it calls.
    # What happens in other people's code is charged to the project's line that called it.
    class Tracer < Pass
      EVENTS = %i[line call return b_call b_return c_call].freeze
      # C methods that cost next to nothing, and would crowd out the calls that matter.
      TRIVIAL = %i[== != === ! < <= > >= size length empty? nil?].to_h { |name| [name, true] }.freeze
      EVENTS_BETWEEN_CLOCK_READINGS = 1024

      def start
        super
        @mark = allocated
      end

      private

      # Tracing empties Ruby's inline caches, and filling them allocates, so the first iteration does not count.
      def observe
        @events = 0
        @node = Tree::ROOT
        @stacks = {}.compare_by_identity
        @trace = TracePoint.new(*EVENTS) { |event| handle(event) }
        forget
        @trace.enable
        sample(1)
        forget
        sample if @trace.enabled?
        @trace.enabled? ? counts : {"work" => [], "calls" => [], "cut" => true}
      ensure
        @trace&.disable
      end

      def forget
        @iterations = 0
        @steps = Hash.new(0)
        @objects = Hash.new(0)
        @calls = {}.compare_by_identity
      end

      def handle(event)
        @trace.disable if (@events += 1) % EVENTS_BETWEEN_CLOCK_READINGS == 0 && overdue?
        return if event.event == :c_call && TRIVIAL[event.method_id]

        @objects[@node] += allocated - @mark if running? && @mark
        case event.event
        when :line then move(event.path, event.lineno) if @below
        when :c_call then call(event, event) if @below
        when :call then enter(event, @below && caller_locations(3, 1).first)
        when :b_call then enter(event, nil)
        else leave
        end
        @steps[@node] += 1 if running?
        @mark = (allocated if running?)
      end

      # @below is the stack under the running frame, or nil if that frame is not the project's.
      def move(path, line)
        site = @tree.site(path, line)
        @node = @tree.child(@below, site) if site
      end

      def call(event, from)
        move(from.path, from.lineno)
        return unless running?

        methods = @calls[event.defined_class] ||= {}
        (methods[event.method_id] ||= Hash.new(0))[@node] += 1
      end

      def enter(event, from)
        call(event, from) if from
        stack.push(@node, @below)
        site = @tree.site(event.path, event.lineno)
        @below = site && @node
        @node = @tree.child(@node, site)
      end

      def leave
        frames = stack
        @below = frames.pop
        @node = frames.pop || Tree::ROOT
      end

      def stack = @stacks[Fiber.current] ||= []

      def counts
        @trace.disable
        calls = @calls.flat_map do |owner, methods|
          methods.map { |name, counts| [label(owner, name), counts.to_a] }
        end
        {"work" => @steps.map { |node, steps| [node, steps, @objects[node]] }, "calls" => calls, "cut" => false}
      end

      def label(owner, method)
        name = owner && name_of(owner)
        return method.to_s unless name

        name.start_with?("#<Class:") ? "#{name[8..-2]}.#{method}" : "#{name}##{method}"
      end
    end
  end
end
