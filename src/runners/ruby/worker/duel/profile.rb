# frozen_string_literal: true

require_relative "meter"
require_relative "profile/tree"
require_relative "profile/pass"
require_relative "profile/census"
require_relative "profile/sampler"
require_relative "profile/senders"
require_relative "profile/tracer"

module Duel
  # Raw numbers on where an open benchmark's work is done. src/causes/ decides what to ask for, and compares the sides.
  module Profile
    PASSES = {"time" => Sampler, "trace" => Tracer, "census" => Census, "senders" => Senders}.freeze

    # Answers a request of src/causes/passes.ts. It leaves the worker unfit for timing: tracing discards a JIT's code.
    def self.take(run, request, root:)
      tree = Tree.new(root, foreign: request.fetch("foreign"))
      PASSES.fetch(request.fetch("pass")).new(run, tree, request).take
    end
  end
end
