# frozen_string_literal: true

module Duel
  # Measures how long the threads of <tt>only: :timing</tt> benchmarks wait for the Global VM Lock.
  module GVL
    autoload :Extension, "#{__dir__}/gvl/extension"

    Duel.plugin(:gvl, self)

    VARIABLE = "DUEL_GVL_EXTENSION"

    def self.configure(config)
      config.prepare(:version) { |version| {VARIABLE => Extension.build(version)} unless config.skip?("gvl_wait") }
      config.metric(Gauge)
    end

    # Ruby is asked for its thread events only during these benchmarks' samples, so the others pay nothing.
    class Gauge < Metric
      # Handing the lock to a new thread takes tens of microseconds, which vary a lot and matter little.
      def self.measures
        {"gvl_wait" => {kind: :ratio, unit: "µs", limit: 1.5, across: false, floor: 200, cpu_floor: 0.1, sizes_samples: false}}
      end

      def self.available? = !ENV[VARIABLE].to_s.empty?

      def open = require(ENV.fetch(VARIABLE))

      def start_sample(sample)
        @watching = sample.benchmark.only == :timing
        Waits.start if @watching
      end

      def stop_sample = (Waits.stop / 1000.0 if @watching)
    end
  end
end
