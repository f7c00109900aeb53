# frozen_string_literal: true

# The program that the engine starts for its rounds, on a Ruby that has loaded nothing else.
#
#   worker.rb parent N   forks up to N pairs of workers, as it is asked on descriptor 3
#   worker.rb single     is one worker, on descriptor 3, with its baton on 4

Encoding.default_external = Encoding::UTF_8 if Encoding.default_external == Encoding::US_ASCII
$LOAD_PATH.unshift(File.dirname(__dir__))

require "duel"
require "duel/worker/server"

if ARGV.shift == "parent"
  require "duel/worker/parent"
  Duel::Worker::Parent.new(Integer(ARGV.shift)).serve
else
  socket = IO.for_fd(4, "r+b").tap { |io| io.close_on_exec = true }
  Duel::Worker::Server.new(Duel::Wire.new(3), Duel::Worker::Baton.new(socket, socket)).serve
end
