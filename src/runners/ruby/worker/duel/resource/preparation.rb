# frozen_string_literal: true

module Duel
  class Resource
    # The prepare blocks of one version or one worker, and the variables that they give.
    class Preparation
      # +inherited+ are the variables that a worker's version gave.
      def initialize(site, blocks, inherited: {}, **place)
        @site = site
        @blocks = blocks
        @inherited = inherited
        @place = place
        @defaults = {}
        @variables = {}
        @resources = []
      end

      # A failure stops whatever had been started.
      def run
        @blocks.each { |block| take(call(block), block) }
        done = self
      ensure
        stop unless done
      end

      def variables = @defaults.merge(@variables)

      def for_worker(name, blocks) = Preparation.new(@site, blocks, **@place, name:, env: @place[:env].merge(@defaults), inherited: @variables)

      def stop = Duel.finish(@resources.slice!(0..).reverse.map { |resource| resource.method(:stop) })

      private

      def call(block)
        @resources << Resource.new(@site, **@place, env: @place[:env].merge(@inherited, variables))
        Hooks.takes_argument?(block) ? block.call(@resources.last) : block.call
      end

      def take(given, block)
        return unless given.is_a?(Hash)

        kept = block.is_a?(Config::Defaults) ? @defaults : @variables
        given.compact.each do |name, value|
          check(name.to_s, value.to_s, block)
          kept[name.to_s] = value.to_s
        end
      end

      # Values are not shown, as they may hold passwords.
      def check(name, value, block)
        fault = if name.empty? || name.match?(/[=\0]/) || value.include?("\0")
          "#{name.inspect} cannot be an environment variable"
        elsif @variables.fetch(name, value) != value
          "two prepare blocks give #{name} different values. A plugin's env: option can choose another variable"
        elsif @inherited.fetch(name, value) != value
          "a prepare(:worker) block changes #{name}, which a prepare(:version) block set"
        end
        raise Failed, "#{@place[:name]}: #{fault}", [block.source_location&.join(":")].compact if fault
      end
    end
  end
end
