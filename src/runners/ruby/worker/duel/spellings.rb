# frozen_string_literal: true

module Duel
  # The duel gem renamed part of its API, and projects use both sets of names. The rest of this library knows only one.
  module Spellings
    MEASURE = {per_iteration: :tolerance, per_sample: :allowance, size_samples: :sizes_samples}.freeze
    JUDGES = %i[timed counted peak_memory].freeze

    # What hooks and metrics may ask of a benchmark.
    module Benchmark
      def judge = JUDGES.select { |judge| public_send(:"#{judge}?") }

      def timed? = only != :count

      def counted? = only != :timing

      def peak_memory? = peak_memory
    end

    module Config
      def library=(library)
        library.respond_to?(:call) ? load(&library) : super
      end
    end

    module Resource
      def fail!(message) = failed(message)

      def free_port = port
    end

    class << self
      def benchmark_options(options)
        return options unless options.key?(:judge)

        translated = options[:judge].nil? ? {} : judges(Array(options[:judge]))
        options.except(:judge).compact.merge(translated) { |key| both(:judge, key) }
      end

      def process_options(options) = rename(options, {ruby: :code})

      def measure_settings(settings)
        settings = rename(settings, MEASURE)
        (settings[:kind] == :timed) ? settings.merge(kind: :ratio) : settings
      end

      def measure_key(key) = MEASURE.fetch(key, key)

      private

      def judges(list)
        if list.empty? || (list - JUDGES).any?
          raise Error, "judge: must be :timed, :counted, or a list that may also hold :peak_memory, not #{list.inspect}"
        end

        only = {[:counted] => :count, [:timed] => :timing}[list.uniq - [:peak_memory]]
        {only:, peak_memory: list.include?(:peak_memory) || nil}.compact
      end

      def rename(options, names)
        names.each { |other, name| both(other, name) if options.key?(other) && options.key?(name) }
        options.transform_keys(names)
      end

      def both(other, name) = raise(Error, "#{other}: and #{name}: are two spellings of one option. Give only one")
    end
  end
end
