# frozen_string_literal: true

require_relative "../statements"

module Duel
  module Profile
    # The lines that send SQL.
    class Senders < Pass
      private

      def observe
        statements = Statements.new(@tree.root, foreign: @request.fetch("foreign"))
        statements.record { sample }
        {"sent" => statements.to_a}
      end
    end
  end
end
