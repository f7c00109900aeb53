# frozen_string_literal: true

require_relative "loops"
require_relative "request"

module Duel
  module Tests
    # Measures each request that a test makes, and the jobs that the request enqueued if the test performs them. Nothing
    # else that the test does is measured.
    class Recorder
      attr_writer :reach, :finds_loops

      # +foreign+ lists folders inside +root+ whose lines are not the application's.
      def initialize(root, foreign:)
        @tree = Profile::Tree.new(root, foreign:)
        @requests = []
        @jobs = {}
        @overhead = 0
        @request = @thread = @loops = nil
      end

      # An integration test calls the application, whereas a controller test only dispatches an action.
      def install
        recorder = self
        ::Rails.application.singleton_class.prepend(Module.new { define_method(:call) { |env| recorder.request { super(env) } } })
        ::ActionController::Metal.prepend(Module.new do
          define_method(:dispatch) { |name, *rest| recorder.request { recorder.action(self, name) { super(name, *rest) } } }
        end)
        ::ActiveSupport.on_load(:active_job) do
          prepend(Module.new do
            define_method(:serialize) { super().tap { recorder.enqueued(job_id) } }
            define_method(:perform_now) { recorder.job(job_id) { super() } }
          end)
        end
        ::ActiveSupport::Notifications.monotonic_subscribe("sql.active_record") do |_name, _started, _finished, _id, payload|
          unmeasured { @request.add(payload, caller_locations, @loops&.records || 0) } if running?
        end
      end

      # Whether this thread is inside a request or one of its jobs.
      def running? = !@request.nil? && Thread.current.equal?(@thread)

      def request(&) = @thread ? yield : measure(Request.new(@tree).tap { |request| @requests << request }, &)

      # If the action raises, the request ends there. The test environment's error page is none of production's work.
      def action(controller, name)
        return yield if !running? || @request.action

        request = @request
        request.action = "#{controller.class.name}##{name}"
        begin
          yield.tap { request.status = controller.status }
        ensure
          finish unless request.status
        end
      end

      def enqueued(id) = running? && @jobs[id] = @request

      def job(id, &) = (@thread || !@jobs.key?(id)) ? yield : measure(@jobs[id], &)

      # The objects that the block makes are not charged to the request.
      def unmeasured
        overhead = @overhead
        before = allocated
        yield
      ensure
        @overhead = overhead + allocated - before
      end

      # Returns the requests that reached an action since this was last called.
      def take
        @jobs.clear
        @requests.slice!(0..).select(&:action).map(&:to_h)
      end

      private

      def allocated = GC.stat(:total_allocated_objects)

      def measure(request)
        @reach.begin_request
        @loops = (Loops.new.tap(&:start) if @finds_loops)
        @thread = Thread.current
        @request = request
        @before = allocated - @overhead
        yield
      ensure
        finish
        @thread = nil
      end

      def finish
        return unless @request

        @request.allocations += allocated - @overhead - @before
        @request.reached ||= @reach.reached?
        @request = nil
        @loops&.stop
      end
    end
  end
end
