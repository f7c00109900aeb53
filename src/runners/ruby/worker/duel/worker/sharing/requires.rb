# frozen_string_literal: true

module Duel
  module Worker
    module Sharing
      # Watches a plain load for its steps: the calls with which the project loads its dependencies. A parent can then
      # make the same calls. The engine's schema in protocol.ts describes a step.
      class Requires
        # Comes before Kernel in every object, so it is unaffected by gems that replace Kernel#require.
        module Require; end

        module BundlerRequire; end

        # A step's argument may autoload a file, as Rails.groups does. The project's line is then within this many frames.
        NEAR = 4

        INSTALLED = %r{/(gems|extensions)/}

        # +given+ are the other files and folders that each worker loads for itself, such as plugins.
        def initialize(root, given)
          @root = "#{root}/".b
          @given = [HOME, *given].map(&:b)
          @steps = []
          @start = $LOADED_FEATURES.size
          @env = ENV.to_h
          @watching = true
          watcher = self
          Require.define_method(:require) { |feature| watcher.note({require: File.path(feature)}, caller_locations(1, NEAR)) { super(feature) } }
          Require.send(:private, :require)
          BundlerRequire.define_method(:require) { |*groups| watcher.note({groups: groups.flatten}, caller_locations(1, 1)) { super(*groups) } }
          Object.include(Require)
        end

        def note(call, callers)
          line = @watching && callers.find { |frame| own?(frame.path) }
          return yield unless line

          step = {call:, line: [line.path, line.lineno], direct: line.equal?(callers.first), from: $LOADED_FEATURES.size, env: ENV.to_h, began: now}
          yield.tap { keep(step) if $LOADED_FEATURES.size > step[:from] && !own?($LOADED_FEATURES.last) }
        end

        # Stops watching. The steps end where a dependency was first loaded in some other way.
        def finish
          @watching = false
          [Require, BundlerRequire].each { |hook| hook.remove_method(:require) }
          lines = @steps.filter_map { |step| step[:line] if step[:direct] }
          [{to: @start, left: @env}, *@steps.select { |step| lines.include?(step[:line]) }].each_cons(2)
            .take_while { |last, step| between(last, step).all? { |file| own?(file) } }
            .map { |last, step| describe(step, last) }
        end

        private

        def keep(step)
          ran = caller_locations.select { |frame| own?(frame.path) }.map { |frame| [frame.path, frame.lineno] }
          @steps.pop while @steps.any? && @steps.last[:from] >= step[:from]
          @steps << step.merge(to: $LOADED_FEATURES.size, left: ENV.to_h, seconds: now - step[:began], ran: ran + Loads.files.product([nil]))
          ::Bundler.singleton_class.prepend(BundlerRequire) if $LOADED_FEATURES.last.to_s.end_with?("/bundler/setup.rb")
        end

        def describe(step, last)
          ran = (step[:ran] + between(last, step).product([nil])).map { |file, line| [file.to_s.b, line] }
          {
            **step.slice(:call, :seconds),
            files: $LOADED_FEATURES[step[:from]...step[:to]] || [],
            ran: ran.filter_map { |file, line| {file: file.delete_prefix(@root), line:} if file.start_with?(@root) },
            given: changes(last[:left], step[:env]),
            sets: changes(step[:env], step[:left])
          }
        end

        def between(last, step) = $LOADED_FEATURES[last[:to]...step[:from]] || []

        def changes(before, after) = (before.keys | after.keys).reject { |name| before[name] == after[name] }.to_h { |name| [name, after[name]] }

        # Gems may be installed inside the project.
        def own?(file)
          path = file.to_s.b
          path.start_with?(*@given) || (path.start_with?(@root) && !INSTALLED.match?(path, @root.size - 1))
        end

        def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
      end
    end
  end
end
