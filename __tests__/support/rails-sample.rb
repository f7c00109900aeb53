# frozen_string_literal: true

# Prepares the project in the current directory, loads it into one worker, and prints as JSON what a sample of two
# iterations measures for each benchmark, or its error. A comparison would boot the application dozens of times.

require "duel/testing"

if ARGV.empty?
  Duel::Testing.prepare(Duel::Config.new.read(".duel.rb"), root: Dir.pwd) { exit system(RbConfig.ruby, __FILE__, "worker") }
end

session = Duel::Session.load(root: Dir.pwd, config: ".duel.rb", files: Dir["duel/*_duel.rb"])
abort session.failures.inspect if session.failures.any?
meter = Duel::Meter.new(instructions: nil)
samples = session.definitions.select { |definition| definition[:kind] == "ruby" }.to_h do |definition|
  run = session.open(definition[:name])
  run.sample(1, meter)
  run.sample(2, meter)
  [definition[:name], run.sample(2, meter).to_h]
rescue => error
  [definition[:name], {error: error.message}]
end
session.close
File.write("tmp/samples.json", JSON.generate(samples))
