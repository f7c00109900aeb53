# frozen_string_literal: true

module Duel
  # Makes a benchmark of each report in benchmark-ips scripts, and of each job in benchmark_driver's files.
  module Benchmark
    autoload :Driver, "#{__dir__}/benchmark/driver"
    autoload :Headings, "#{__dir__}/benchmark/headings"
    autoload :Job, "#{__dir__}/benchmark/job"
    autoload :Names, "#{__dir__}/benchmark/names"
    autoload :Report, "#{__dir__}/benchmark/report"
    autoload :Script, "#{__dir__}/benchmark/script"
    autoload :Timing, "#{__dir__}/benchmark/timing"

    Duel.plugin(:benchmark, self)

    def self.configure(config, scripts: nil)
      Rule::TEXTS.check(scripts, "scripts: of c.use :benchmark")
      config.benchmarks_from(scripts, apart: true) do |path, dsl, pause|
        name = path.delete_prefix("#{File.realpath(config.root)}/").force_encoding(Encoding::UTF_8).scrub
        (name.match?(/\.ya?ml\z/i) ? Driver : Script).new(path, name, dsl, pause).run
      end
    end
  end
end
