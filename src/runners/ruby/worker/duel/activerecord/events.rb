# frozen_string_literal: true

require_relative "../servers"

module Duel
  module ActiveRecord
    # A metric that counts Active Support's notifications. A subclass defines +subscribe+, whose listeners call +note+,
    # and +label+. Listeners run inside the measured code, so +note+ allocates nothing and all other work is left to
    # +details+.
    class Events < Metric
      def open
        @subjects = settings.transform_values { [] }
        @amounts = settings.transform_values { [] }
        @subscribers = []
        @listening = false
        load_notifications
        subscribe
      end

      def close = @subscribers.each { |subscriber| ::ActiveSupport::Notifications.unsubscribe(subscriber) }

      def start_sample(sample)
        @n = sample.n
        [*@subjects.values, *@amounts.values].each(&:clear)
        @listening = true
      end

      def pause_sample = @listening = false

      def resume_sample(_sample) = @listening = true

      def stop_sample
        @listening = false
        @amounts.transform_values(&:sum)
      end

      def details = Servers::Breakdown.of([@subjects.keys.to_h { |measure| [measure, by_label(measure)] }], @n, self.class.measures)

      private

      # The block gets the payload, and the seconds that the event took.
      def on(event)
        @subscribers << ::ActiveSupport::Notifications.monotonic_subscribe(event) do |_name, started, finished, _id, payload|
          yield payload, finished - started if @listening
        end
      end

      def note(measure, subject, amount = 1)
        @subjects[measure] << subject
        @amounts[measure] << amount
      end

      def by_label(measure)
        labels = Hash.new { |known, subject| known[subject] = label(measure, subject) }
        @subjects[measure].zip(@amounts[measure]).each_with_object(Hash.new(0)) { |(subject, amount), sums| sums[labels[subject]] += amount }
      end

      # Metrics open after the project has loaded, so this cannot load Active Support before the project loads its own
      # version.
      def load_notifications
        require "active_support"
        require "active_support/notifications"
      rescue LoadError
        raise Failed, "c.use :activerecord needs the activerecord gem, which this version does not have"
      end
    end
  end
end
