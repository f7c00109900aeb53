# frozen_string_literal: true

module Duel
  class Config
    # The plugins that one configuration uses.
    class Plugins
      Use = Struct.new(:owner, :options, :value)
      NAME = %r{\A\w+(?:[-/]\w+)*\z}

      attr_reader :dsl_modules

      def initialize(config)
        @config = config
        @uses = {}
        @overrides = {}
        @dsl_modules = []
      end

      def names = @uses.keys

      def options_of(name) = @uses[name]&.options

      # Makes +options+ override those given to +use+, as a flag overrides .duel.rb.
      def override(name, options)
        @overrides[name] = options
      end

      def use(name, options)
        raise Error, "c.use needs a plugin's name, such as :redis, not #{name.inspect}" unless name.to_s.match?(NAME)

        name = name.to_s.to_sym
        options = options.merge(@overrides.fetch(name, {}))
        @uses.key?(name) ? use_again(name, options) : use_first(name, options)
      end

      private

      def use_first(name, options)
        owner = find(name)
        check_options(name, owner, options)
        dsl = dsl_of(name, owner)
        use = @uses[name] = Use.new(owner, options)
        @dsl_modules |= [dsl] if dsl
        use.value = owner.configure(@config, **options)
      rescue
        @uses.delete(name)
        raise
      end

      def use_again(name, options)
        first = @uses[name]
        return first.value if options <= first.options

        changed = options.reject { |key, value| {key => value} <= first.options }
        raise Error, "the plugin :#{name} is already in use with #{show(first.options)}, so it cannot be given #{show(changed)}. " \
          "Give all its options to the first c.use :#{name}, ahead of any plugin that uses it"
      end

      def find(name)
        require "duel/#{name}" unless Duel.plugins.key?(name)
        owner = Duel.plugins[name] or raise Error, "duel/#{name} is not a plugin: it does not call Duel.plugin(:#{name}, self)"
        owner.respond_to?(:configure) ? owner : raise(Error, "the plugin :#{name} does not define self.configure(config, **options)")
      rescue LoadError => error
        raise unless error.path == "duel/#{name}"

        raise Error, "there is no plugin :#{name}. It is not built in, and neither the project's lib/ nor a gem of its bundle " \
          "(such as duel-#{name}) has duel/#{name}.rb"
      end

      def check_options(name, owner, options)
        parameters = owner.method(:configure).parameters
        return if parameters.drop(1).any? { |type, _| %i[keyrest rest opt req].include?(type) }

        known = parameters.filter_map { |type, key| key if type == :key || type == :keyreq }
        unknown = (options.keys - known).first
        raise Error, "the plugin :#{name} has no option #{unknown}:. It takes #{known.empty? ? "none" : known.map { |key| "#{key}:" }.join(", ")}" if unknown
      end

      def dsl_of(name, owner)
        return unless owner.is_a?(Module) && owner.const_defined?(:DSL, false)

        owner::DSL.public_instance_methods.each do |method|
          holder = holder_of(method)
          raise Error, "the plugin :#{name} cannot add #{method} to benchmark files: that name is taken by #{holder}" if holder
        end
        owner::DSL
      end

      def holder_of(method)
        return "Duel::DSL" if DSL.method_defined?(method)
        return "#{Object.instance_method(method).owner}, so every object has it" if Object.method_defined?(method) || Object.private_method_defined?(method)

        name, use = @uses.find { |_, other| other.owner.is_a?(Module) && other.owner.const_defined?(:DSL, false) && other.owner::DSL.public_method_defined?(method) }
        "the plugin :#{name} (#{use.owner}::DSL)" if name
      end

      def show(options) = options.empty? ? "no options" : options.map { |key, value| "#{key}: #{value.inspect}" }.join(", ")
    end
  end
end
