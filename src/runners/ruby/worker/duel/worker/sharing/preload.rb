# frozen_string_literal: true

require "duel/worker/sharing/surroundings"

module Duel
  module Worker
    module Sharing
      # Takes, in a parent, the steps that both sides' plain loads began with.
      module Preload
        BUNDLER = %w[bundler bundler/setup].freeze

        class << self
          # Returns how many steps went as they did in the plain loads. Unless that is all, this process is of no use.
          def run(request)
            Dir.chdir(request["folder"])
            $LOAD_PATH.insert(1, *request["loadPath"])
            Gems.install(request["gems"])
            surroundings = Surroundings.new(*request.values_at("roots", "variables"))
            request["steps"].take_while { |step| take(step, surroundings) }.size.tap { age }
          end

          private

          def take(step, surroundings)
            ENV.update(step["given"])
            before = [$LOADED_FEATURES.size, uninherited]
            # Bundler reads all of its surroundings. The engine has checked that they lead to the same gems.
            asked = BUNDLER.include?(step["call"]["require"]) ? call(step["call"]) && false : surroundings.asked_during? { call(step["call"]) }
            # This closes files that were merely forgotten.
            GC.start unless uninherited == before.last
            !asked && $LOADED_FEATURES.drop(before.first).map(&:b) == step["files"].map(&:b) && uninherited == before.last
          rescue *FAULTS
            false
          end

          # An object is old after three collections. The twins' minor collections then skip it.
          def age = [false, false, true].each { |full_mark| GC.start(full_mark:) }

          def call(call) = call["groups"] ? ::Bundler.require(*call["groups"]) : require(call["require"])

          # What a fork would lose, or have to share with its twin: threads, open files, and what a child process did.
          def uninherited = [Thread.list, Dir.children("/dev/fd").size, Process.last_status&.pid]
        end
      end
    end
  end
end
