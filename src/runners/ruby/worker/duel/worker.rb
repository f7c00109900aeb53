# frozen_string_literal: true

# The program that the engine starts for each round, on a Ruby that has loaded nothing else.
#
#   worker.rb twins    forks two workers, on descriptors 3 and 4, whose output goes to 5 and 6
#   worker.rb single   is one worker, on descriptor 3, with its baton on 4

Encoding.default_external = Encoding::UTF_8 if Encoding.default_external == Encoding::US_ASCII
$LOAD_PATH.unshift(File.dirname(__dir__))

require "duel"
require "duel/worker/server"

if ARGV.shift == "twins"
  require "duel/worker/twins"
  Duel::Worker::Twins.run { |fd, baton| Duel::Worker::Server.new(Duel::Wire.new(fd), baton).serve }
else
  socket = IO.for_fd(4, "r+b").tap { |io| io.close_on_exec = true }
  Duel::Worker::Server.new(Duel::Wire.new(3), Duel::Worker::Baton.new(socket, socket)).serve
end
