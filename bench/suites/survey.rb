# frozen_string_literal: true

# Prints, as JSON, which lines of lib/ the benchmarks of the project in this folder run, and roughly how long a call takes.
# It stands in for Duel, so that where a change is put does not depend on the tool that is being measured.
require "coverage"
require "json"

BLOCKS = {}
def duel(name, **, &block) = BLOCKS[name] = block

def once = (@once ||= [yield])

# Each executable line's count since the last call, by "file:line".
def counts
  Coverage.result(stop: false, clear: true).flat_map do |path, lines|
    file = path.delete_prefix("#{Dir.pwd}/")
    file.start_with?("lib/") ? lines[:lines].each_with_index.filter_map { |count, index| ["#{file}:#{index + 1}", count] if count } : []
  end.to_h
end

Coverage.start(lines: true, eval: true)
Dir["duel/*_duel.rb"].each { |file| require "./#{file}" }
calls = BLOCKS.transform_values { |block| Object.new.then { |own| -> { own.instance_exec(&block) } } }
calls.each_value(&:call)
unused = counts.select { |_, count| count.zero? }.keys

benchmarks = calls.map do |name, call|
  call.call
  lines = counts.select { |_, count| count.positive? }
  times = Array.new(5) do
    began = Process.clock_gettime(Process::CLOCK_MONOTONIC, :nanosecond)
    call.call
    Process.clock_gettime(Process::CLOCK_MONOTONIC, :nanosecond) - began
  end
  unused -= lines.keys + counts.select { |_, count| count.positive? }.keys
  {name:, lines:, nanoseconds: times.min}
end
puts JSON.generate({unused:, benchmarks:})
