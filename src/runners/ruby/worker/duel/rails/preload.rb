# frozen_string_literal: true

# Every Ruby of a version starts with this file. It loads nothing until the process defines a Rails application.
module Duel
  module Rails
    autoload :Assets, "#{__dir__}/assets"
    autoload :Chance, "#{__dir__}/chance"
    autoload :Connections, "#{__dir__}/connections"
    autoload :Credentials, "#{__dir__}/credentials"
    autoload :Environment, "#{__dir__}/environment"
    autoload :Failure, "#{__dir__}/failure"
    autoload :Jobs, "#{__dir__}/jobs"
    autoload :Litter, "#{__dir__}/litter"

    if ENV.key?("DUEL_RAILS_DATABASE")
      name_of = Module.instance_method(:name)
      TracePoint.new(:class) do |trace|
        parent = trace.self.superclass if Class === trace.self
        next unless parent && name_of.bind_call(parent) == "Rails::Application"

        trace.disable
        Environment.install(trace.self)
        Litter.watch(trace.self) if ENV.key?("DUEL_RAILS_LITTER")
      end.enable
    end
  end
end
