# frozen_string_literal: true

module Duel
  module Rails
    # The queue of every job class. Jobs wait here until the request that enqueued them has its answer.
    module Jobs
      # More than this from one iteration means a job that enqueues itself.
      MOST = 100_000

      # Overrides any queue adapter that a job class chooses.
      module Adapter
        def queue_adapter = Jobs
      end

      @waiting = @performing = nil

      class << self
        def install = ::ActiveSupport.on_load(:active_job) { singleton_class.prepend(Adapter) }

        # Jobs are discarded unless the process calls this. It also discards any that a failed request left waiting.
        def keep
          @waiting = [] if ENV["DUEL_RAILS_JOBS"] == "true"
        end

        # The jobs of a hook or of untimed work are done at once, or the next iteration would be charged for them.
        def enqueue(job)
          data = job.serialize
          @waiting&.push(data)
          perform unless @waiting.nil? || Duel.measuring? || ::Rails.application.executor.active?
        end

        # A job that another job schedules for later is a retry or a recurrence, so it is not run as part of this work.
        def enqueue_at(job, _time) = @performing || enqueue(job)

        def perform
          return if @performing || !@waiting&.any?

          begin
            @performing = true
            perform_waiting
          ensure
            @performing = false
            @waiting.clear
          end
        end

        def queue_adapter_name = "Duel"

        def enqueue_after_transaction_commit? = true

        def stopping? = false

        private

        def perform_waiting
          @waiting.each_with_index do |data, done|
            raise "#{data["job_class"]} was still being enqueued after #{MOST} jobs. To leave jobs out, use c.use :rails, jobs: false" if done == MOST

            ::ActiveJob::Base.execute(data)
          end
        end
      end
    end
  end
end
