# frozen_string_literal: true

# The program that runs one version's own tests for the engine, in that version's folder. It talks on descriptor 3.

Encoding.default_external = Encoding::UTF_8 if Encoding.default_external == Encoding::US_ASCII
$LOAD_PATH.unshift(File.dirname(__dir__))
$stdout.sync = true

require "bundler/setup" if ENV["BUNDLE_GEMFILE"]
require "duel"
require "duel/tests/server"

Duel::Tests::Server.new(Duel::Wire.new(3)).serve
# An ordinary exit would make the test framework run every test again, and write its reports into the project.
exit!(0)
