# frozen_string_literal: true

module Duel
  # The hooks of one level: the configuration, a file or a benchmark.
  class Hooks
    NAMES = %i[setup teardown before_sample around_iteration after_iterations].freeze
    OPTION = Rule.new("a lambda or a list of them") { |value| [value].flatten.compact.all? { |hook| hook.respond_to?(:call) } }

    # Whether a block or lambda accepts an argument.
    def self.takes_argument?(block) = block.parameters.any? { |type, _| type == :req || type == :opt || type == :rest }

    def initialize(options = {})
      @hooks = {}
      options.slice(*NAMES).each do |name, hooks|
        [hooks].flatten.compact.each { |hook| add(name, hook.is_a?(Proc) ? hook : hook.method(:call).to_proc) }
      end
    end

    def add(name, block)
      raise Error, "#{name} needs a block" unless block
      if name == :around_iteration && !Hooks.takes_argument?(block)
        raise Error, "around_iteration must take the iteration and call it: { |iteration| iteration.call }"
      end

      (@hooks[name] ||= []) << block
      nil
    end

    def [](name) = @hooks.fetch(name, [])
  end
end
