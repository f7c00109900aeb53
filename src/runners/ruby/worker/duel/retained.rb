# frozen_string_literal: true

module Duel
  # Counts the objects that a benchmark's iterations leave alive.
  module Retained
    autoload :Sites, "#{__dir__}/retained/sites"

    Duel.plugin(:retained, self)

    def self.configure(config)
      require_relative "retained/gauge"
      config.metric(Gauge)
    end
  end
end
