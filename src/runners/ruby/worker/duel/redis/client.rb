# frozen_string_literal: true

module Duel
  module Redis
    # Sends inline commands whose replies are text.
    class Client < Servers::Link
      def initialize(url) = super("Redis", url.sub(%r{\A\w+://}, "").sub(%r{(?<=\d)/0\z}, ""))

      # The replies to +commands+, which make one round trip.
      def call(*commands)
        write(commands.map { |command| "#{command}\r\n" }.join)
        commands.map { reply }
      end

      private

      def reply
        line = read_through("\r\n").chomp
        raise Failed, "Redis: #{text(line[1..])}" if line.start_with?("-")

        line.start_with?("$") ? read(line[1..].to_i + 2) : line[1..]
      end
    end
  end
end
