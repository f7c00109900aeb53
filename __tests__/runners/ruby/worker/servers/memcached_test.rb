# frozen_string_literal: true

require "dalli"
require "socket"
require_relative "helper"

class MemcachedTest < ServerTest
  def connect = Dalli::Client.new(Duel::Memcached.servers, silence_marshal_warning: true).tap(&:version)

  def test_operations_misses_and_bytes_are_the_measured_work_alone
    config.use :memcached
    serving do |env|
      cache = connect
      totals = measure(n: 10) do |context|
        cache.set("a", 1)
        context.untimed { cache.get("none") }
        cache.get_multi("a", "b", "c")
        cache.delete("a")
      end
      assert_equal [50, 20, nil], totals.values_at("memcached_operations", "memcached_misses", "memcached_cpu")
      assert_equal "3× get\n1× delete\n1× set", totals.details["memcached_operations"]
      assert_equal [0, 0, 0], measure {}.values

      socket = UNIXSocket.new(env["MEMCACHE_SERVERS"])
      assert_equal "get a\r\nEND\r\n".size, measure { socket.write("get a\r\n") && socket.gets }["memcached_bytes"]

      cache.set("a", 1)
      assert_failure(/Duel::Memcached.flush cannot be called while measuring/) { measure { Duel::Memcached.flush } }
      Duel::Memcached.flush
      assert_nil cache.get("a")
    end
  end

  def test_options
    config.use :memcached, args: ["-m", 32], env: nil, cpu: true, tcp: true
    serving do |env|
      assert_equal %w[DUEL_MEMCACHED_SERVERS], env.keys
      assert_match(/\A127.0.0.1:\d+\z/, Duel::Memcached.servers)
      cache = connect
      assert_equal (32 << 20).to_s, cache.stats.values.first["limit_maxbytes"]
      assert_operator measure(n: 500) { cache.get("a") }["memcached_cpu"], :>, 0
    end
  end

  def test_a_missing_server_names_its_package
    config.use :memcached, server: "no-memcached"
    refute_prepared(/no-memcached was not found.*apt-get install memcached/)
  end
end
