# frozen_string_literal: true

module Duel
  module Rails
    # Adds up the bodies of responses. A benchmark that makes no request does not have this measure.
    class ResponseBytes < Metric
      class << self
        # The instance that is measuring now.
        attr_accessor :running

        # Tokens, ids and times such as "1 minute ago" differ in length between the sides, so a little growth means
        # nothing.
        def measures = {"rails_response_bytes" => {unit: "B", tolerance: 32, limit: 1.01, fails: false, strict: {fails: false}}}
      end

      def add(response) = @bytes = @bytes.to_i + response.bytes

      def start_sample(sample)
        @bytes = nil
        resume_sample(sample)
      end

      def pause_sample = ResponseBytes.running = nil

      def resume_sample(_sample) = ResponseBytes.running = self

      def stop_sample
        pause_sample
        @bytes
      end
    end
  end
end
