# frozen_string_literal: true

module Duel
  class Metric
    # How one measure is shown and judged.
    module Settings
      NANOSECONDS = {"ns" => 1, "µs" => 1_000, "μs" => 1_000, "us" => 1_000, "ms" => 1_000_000, "s" => 1_000_000_000}.freeze

      RULES = {
        kind: Rule.one_of(:counted, :ratio),
        unit: Rule.new("a String such as \"ms\", or a word and its plural such as %w[row rows]") do |value|
          value.is_a?(String) || (value.is_a?(Array) && value.size == 2 && value.all?(String))
        end.or_nil,
        limit: Rule::LIMIT.or_nil, notice: Rule::LIMIT.or_nil, fails: Rule::FLAG,
        across: Rule::FLAG, floor: Rule::NOT_NEGATIVE, cpu_floor: Rule::NOT_NEGATIVE,
        unit_ns: Rule::NOT_NEGATIVE.or_nil, sizes_samples: Rule::FLAG, tolerance: Rule::NOT_NEGATIVE, allowance: Rule::NOT_NEGATIVE,
        calibrate: Rule::FLAG, skip: Rule::FLAG, empty_cache: Rule::FLAG,
        strict: Rule.new("a Hash of settings") { |value| value.is_a?(Hash) }
      }.freeze

      DEFAULTS = {
        kind: :counted, unit: nil, limit: nil, notice: nil, fails: true, across: true, floor: 0, cpu_floor: 0, unit_ns: nil,
        sizes_samples: true, tolerance: 0, allowance: 0, calibrate: true, skip: false
      }.freeze

      class << self
        def check(name, settings)
          raise Error, "the settings of the measure #{name.inspect} must be a Hash, not #{settings.inspect}" unless settings.is_a?(Hash)

          checked = Rule.check_all(RULES, Spellings.measure_settings(settings.transform_keys(&:to_sym)), "the measure #{name.inspect}")
          checked.key?(:strict) ? checked.merge(strict: check(name, checked[:strict])) : checked
        end

        # Checks and returns the settings that a metric declares for its measures.
        def declared(metric)
          measures = metric.measures
          measures = Array(measures).to_h { |name| [name, {}] } unless measures.is_a?(Hash)
          raise Error, "a metric needs at least one measure" if measures.empty?

          measures.to_h { |name, settings| [Rule::TEXT.check(name.to_s, "a measure's name"), check(name.to_s, settings || {})] }
        end

        def fill(settings)
          unit, plural = settings[:unit]
          DEFAULTS.merge({unit_ns: NANOSECONDS[unit]}, settings, {unit:, plural: plural || unit})
        end

        # Converts complete settings to the form that the engine reads.
        def export(settings)
          unit = settings.values_at(:unit, :plural)
          settings.except(:plural, :calibrate).merge(unit: (unit.first == unit.last) ? unit.first : unit)
        end
      end
    end
  end
end
