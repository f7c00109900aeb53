# frozen_string_literal: true

module Duel
  module Worker
    # Stands in for the Meter, and measures how far resident memory rises above where the measured work started.
    class PeakMeter
      RESET_PEAK = "5"

      def self.available? = File.writable?("/proc/self/clear_refs")

      def reset
        @peak = 0
        @running = false
      end

      def running? = @running

      def start
        @running = true
        File.write("/proc/self/clear_refs", RESET_PEAK)
        @floor = bytes("VmRSS")
      end

      def stop
        @peak = [@peak, bytes("VmHWM") - @floor].max
        @running = false
      end

      def drain
      end

      def totals = {"peak_memory" => @peak}

      private

      def bytes(field) = File.read("/proc/self/status")[/^#{field}:\s*(\d+)/, 1].to_i * 1024
    end
  end
end
