# frozen_string_literal: true

module Duel
  module Benchmark
    # Stands in for the benchmark-ips gem, whether or not that is installed.
    module IPS
      FEATURES = %w[ips compare timing ips/job ips/job/entry ips/report].map { |name| "benchmark/#{name}.rb" }.freeze

      # Scripts print the gem's version and reopen its classes. This is the release whose interface is followed here.
      VERSION = "2.15.1"
      Job = Benchmark::Job
      Report = Benchmark::Report

      class << self
        attr_reader :script

        def install(script)
          @script = script
          $LOADED_FEATURES.concat(FEATURES - $LOADED_FEATURES)
          owner = Object.const_defined?(:Benchmark) ? ::Benchmark : Object.const_set(:Benchmark, Module.new)
          owner.const_set(:IPS, self) unless owner.const_defined?(:IPS, false)
          owner.const_set(:Timing, Timing) unless owner.const_defined?(:Timing, false)
          owner.singleton_class.prepend(self)
        end

        def options = @options ||= {format: :human}
      end

      def ips(*settings, &)
        job = Job.new
        job.config(settings.first.is_a?(Hash) ? settings.first : %i[time warmup quiet].zip(settings).to_h)
        IPS.script.ips(job, &)
      end

      def ips_quick(*methods, on: Kernel, **settings)
        ips(settings) { |job| methods.each { |name| job.report(name) { on.__send__(name) } } }
      end

      def compare(*, **) = nil
    end
  end
end
