# frozen_string_literal: true

# The program that reads .duel.rb for the engine, and then runs its prepare blocks. It talks on descriptor 3.

Encoding.default_external = Encoding::UTF_8 if Encoding.default_external == Encoding::US_ASCII
$LOAD_PATH.unshift(File.dirname(__dir__))
$stdout.sync = true

require "duel"
require "duel/worker/gems"
require "duel/host/server"

Duel::Worker::Gems.install(nil)
Duel::Host::Server.new(Duel::Wire.new(3)).serve
