# frozen_string_literal: true

module Duel
  class Session
    # Runs iterations inside their +around_iteration+ hooks, and keeps the hooks' work out of the metrics.
    class Around
      # The median of three ignores one unusual sample, such as one in which a hook reconnects.
      LESSONS = 3

      # The block is one measured iteration.
      def initialize(hooks, panel, &iteration)
        @panel = panel
        @iteration = iteration
        @learning = false
        @costs = {}
        @outermost = hooks.reverse.reduce(proc { iterate }) { |inner, hook| wrap(hook, inner) }
      end

      def repeat(n)
        @panel&.pause(@panel.cheap)
        n.times { @outermost.call }
        @panel&.resume(@panel.cheap)
      end

      # Costly metrics are not paused for the hooks, so the hooks' share must be subtracted. This measures that share by
      # running the hooks with no iteration inside. The block takes each of those samples.
      def learn
        return unless @panel&.costly&.any?

        @learning = true
        lessons = Array.new(LESSONS) do
          yield
          @panel.totals(@panel.costly)
        end
        @costs = lessons.first.keys.to_h { |name| [name, median(lessons.filter_map { |totals| totals[name] })] }
      ensure
        @learning = false
      end

      def without_hooks(totals, n)
        totals.to_h { |name, total| [name, (total && @costs[name]&.positive?) ? [total - @costs[name] * n, 0].max : total] }
      end

      private

      def iterate
        return @iteration.call unless @panel

        aside = @learning ? @panel.pause(@panel.costly) : []
        @panel.resume(@panel.cheap)
        begin
          @iteration.call
        ensure
          @panel.pause(@panel.cheap)
          @panel.resume(aside)
        end
      end

      # The hook gets a proc and not a lambda, so that it can pass it as the block of a method that yields arguments.
      def wrap(hook, inner)
        calls = value = nil
        iteration = proc do
          miscounted(hook, "more than once") if (calls += 1) > 1
          value = inner.call
        end
        proc do
          calls = 0
          hook.call(iteration)
          miscounted(hook, calls.zero? ? "not at all" : "more than once") unless calls == 1
          value
        end
      end

      def miscounted(hook, how)
        raise Error, "around_iteration must call iteration.call exactly once, but the one at #{hook.source_location&.join(":")} called it #{how}"
      end

      def median(values) = values.sort[values.size / 2]
    end
  end
end
