# frozen_string_literal: true

# The part of Duel that runs inside the project's Ruby. Workers load it before the version under test, which may be
# json or set, so nothing that a worker uses may require a gem or a standard library.
module Duel
  # A misuse of the API.
  class Error < StandardError; end

  # Something that a benchmark needs could not be set up, or was lost.
  class Failed < Error; end

  # A benchmark would measure the wrong thing, such as a redirect to the login page. That is an error on either side.
  class Objection < Failed; end

  # The exceptions that a project's code may raise and that this process should survive.
  FAULTS = [StandardError, ScriptError, SystemExit, SystemStackError].freeze

  # The folder that holds this library.
  HOME = __dir__

  autoload :Backtrace, "#{HOME}/duel/backtrace"
  autoload :Forked, "#{HOME}/duel/forked"
  autoload :Meter, "#{HOME}/duel/meter"
  autoload :Metric, "#{HOME}/duel/metric"
  autoload :Resource, "#{HOME}/duel/resource"
  autoload :Wire, "#{HOME}/duel/wire"

  @plugins = {}
  @measuring = false

  class << self
    attr_writer :config, :measuring

    # A String that a benchmark may set to say what it did, such as "status 200". Sides whose first calls give
    # different ones are not compared.
    attr_accessor :outcome

    # The HTTP response that a benchmark last got. Its +to_h+ has +status+, +redirect+ and +bytes+.
    attr_accessor :response

    # A plugin's view of the project's caches, or nil. It answers <tt>hit?</tt> and <tt>emptied { }</tt>, as
    # Duel::Rails::Stores does.
    attr_accessor :cache

    # The registered plugins' modules, by name.
    attr_reader :plugins

    def config = @config ||= Config.new

    def configure
      raise Error, "Duel.configure needs a block" unless block_given?

      yield config
      config
    end

    # Registers +owner+ as the plugin that <tt>c.use name</tt> configures.
    def plugin(name, owner)
      @plugins[name.to_sym] = owner
    end

    def measuring? = @measuring

    # Raises if the helper is called during a measurement, which its work would spoil.
    def unmeasured!(helper)
      raise Error, "#{helper} cannot be called while measuring. Call it in a hook such as before_sample, or inside untimed { }" if @measuring
    end

    # An exception's message, and the part of its backtrace that is the project's.
    def describe(exception) = [Backtrace.new(exception, config.root).to_s, *config.advice_on(exception)].join("\n")

    # Calls every one of +steps+, even if some raise. Only the last error is passed on.
    def finish(steps)
      steps.shift.call until steps.empty?
    ensure
      finish(steps) unless steps.empty?
    end
  end
end

require_relative "duel/spellings"
require_relative "duel/dsl"
require_relative "duel/config"
require_relative "duel/session"
