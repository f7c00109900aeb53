# frozen_string_literal: true

module Duel
  # Makes a benchmark of each report in benchmark-ips scripts.
  module Benchmark
    autoload :Job, "#{__dir__}/benchmark/job"
    autoload :Report, "#{__dir__}/benchmark/report"
    autoload :Script, "#{__dir__}/benchmark/script"

    Duel.plugin(:benchmark, self)

    def self.configure(config, scripts: nil)
      Rule::TEXTS.check(scripts, "scripts: of c.use :benchmark")
      config.benchmarks_from(scripts, apart: true) do |path, dsl, pause|
        Script.new(path, path.delete_prefix("#{File.realpath(config.root)}/"), dsl, pause).run
      end
    end
  end
end
