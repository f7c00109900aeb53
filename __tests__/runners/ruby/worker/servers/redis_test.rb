# frozen_string_literal: true

require "redis"
require_relative "helper"

class RedisTest < ServerTest
  def connect = Redis.new(url: Duel::Redis.url).tap(&:ping)

  def test_commands_and_round_trips_are_the_measured_work_alone
    config.use :redis
    serving do |env|
      assert_match %r{\Aunix:///}, env["REDIS_URL"]
      redis = connect
      totals = measure(n: 10) do |context|
        redis.set("long", "x" * 100_000)
        context.untimed { redis.del("short") }
        redis.pipelined { |pipeline| 3.times { pipeline.get("short") } }
      end
      assert_equal [40, 20], totals.values_at("redis_commands", "redis_round_trips")
      assert_equal "3× GET\n1× SET", totals.details["redis_commands"]
      assert_operator totals["redis_cpu"], :>, 0
      assert_equal [0, 0], measure {}.values_at("redis_commands", "redis_round_trips")
      assert_equal "1× INFO", measure { redis.info }.details["redis_commands"]

      assert_failure(/Duel::Redis.reset cannot be called while measuring/) { measure { Duel::Redis.reset } }
      Duel::Redis.reset
      assert_equal 0, redis.dbsize
    end
  end

  def test_options
    config.use :redis, server: "redis-server", settings: {maxmemory_policy: "allkeys-lru", lazyfree_lazy_expire: true}, env: "CACHE_URL", tcp: true
    workers(2) do |env|
      assert_equal %w[DUEL_REDIS_URL CACHE_URL], env.keys
      assert_match %r{\Aredis://127.0.0.1:\d+/0\z}, env["CACHE_URL"]
      assert_equal %w[allkeys-lru yes], %w[maxmemory-policy lazyfree-lazy-expire].map { |name| connect.config(:get, name)[name] }
      assert_equal 1, connect.incr("visits")
    end
  end

  def test_a_version_has_a_spare_server_in_place_of_the_users
    spare = version_env
    config.use :redis
    serving do
      assert_match %r{\Aunix:///.*/duel-}, spare["REDIS_URL"]
      Redis.new(url: spare["REDIS_URL"]).set("seed", 1)
      assert_equal 0, connect.dbsize
    end
  end

  def test_a_missing_server_names_its_package
    config.use :redis, server: "bin/redis-server"
    refute_prepared(%r{bin/redis-server was not found.*apt-get install redis-server.*brew install redis})
  end

  def test_misuse_is_named
    {tcp: "yes", env: "A=B", settings: "maxmemory 1mb", server: 6379}.each do |name, value|
      assert_failure(/\A#{name}: of c.use :redis must be .*, not #{value.inspect}\z/) { config.use :redis, name => value }
    end
    assert_failure(/c.use :redis/) { Duel::Redis.url }
  end
end
