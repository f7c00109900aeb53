# frozen_string_literal: true

require "concurrent"

setup { @pool = Concurrent::FixedThreadPool.new(2) }
teardown { @pool.shutdown && @pool.wait_for_termination }

duel "post to a pool", only: :timing do
  latch = Concurrent::CountDownLatch.new(50)
  50.times { @pool.post { latch.count_down } }
  latch.wait
end

duel "chain futures", only: :timing do
  Concurrent::Promises.future_on(@pool, 1, &:succ).then(&:succ).then(&:succ).value!
end

duel "fill a map" do
  map = Concurrent::Map.new
  20.times { |key| map.compute_if_absent(key) { key } }
end
