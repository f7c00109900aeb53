# frozen_string_literal: true

module Duel
  module Rails
    # Carries an exception from the process that fills a database to the report. Ruby would print hundreds of frames for
    # it, and as many again for each cause.
    module Failure
      VARIABLE = "DUEL_RAILS_FAILURE"

      class << self
        # In that process.
        def note
          yield
        rescue StandardError, ScriptError, SystemStackError => error
          booted = $LOADED_FEATURES.include?(File.realpath("config/environment.rb"))
          File.write(ENV.fetch(VARIABLE), "#{booted ? "its schema or data did not load" : "the application did not boot"}: #{Duel.describe(error)}")
          exit 1
        end

        # In the host. The block gets the variable for the process. What the process printed follows the exception.
        def explain(version)
          file = version.path("failure")
          yield VARIABLE => file
        rescue Failed => error
          raise unless File.file?(file)

          version.failed([File.read(file, encoding: Encoding::UTF_8), *error.message.lines(chomp: true).drop(1)].join("\n"))
        end
      end
    end
  end
end
