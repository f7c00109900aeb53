import { expect, test } from "vitest";
import { errorsOf, sample, shopWith } from "../../../support/rails-sample.ts";

const BENCHMARKS = `{
    "Rails.cache" => -> { Rails.cache },
    "files" => -> { ActiveSupport::Cache::FileStore.new("tmp/store") },
    "Redis" => -> { ActiveSupport::Cache::RedisCacheStore.new(url: Duel::Redis.url) },
    "Memcached" => -> { ActiveSupport::Cache::MemCacheStore.new(Duel::Memcached.servers) }
  }.each do |name, make|
    duel name, setup: -> { (@store = make.call).write_multi("kept" => "warm", "_session_id:1" => "ann") } do
      seen = Duel.cache.emptied do
        [
          @store.read("kept"), @store.read_multi("kept"), @store.fetch("kept", expires_in: 60) { "cold" }, @store.fetch("kept") { "again" },
          @store.fetch_multi("new") { "cold" }, @store.read("_session_id:1")
        ].tap { @store.clear }
      end
      raise seen.inspect unless seen == [nil, {}, "cold", "cold", {"new" => "cold"}, "ann"]
      raise "touched" unless @store.read_multi("kept", "new") == {"kept" => "warm"}
    end
  end

  duel "Redis as a cache and a store" do
    once { @cache, @redis = ActiveSupport::Cache::RedisCacheStore.new(url: Duel::Redis.url), Redis.new }
    @cache.fetch("new", force: true) { @redis.incr("visits") }
    @cache.read_multi("a", "b")
    @cache.write_multi("a" => 1, "b" => 2)
  end

  duel "what fails" do
    fails = Duel.config.measure_settings.slice("memcached_operations", "memcached_misses", "redis_commands", "redis_cache_round_trips")
    raise fails.inspect unless fails.values.pluck(:fails) == [false, true, true, false]
  end

  duel "collection" do
    list = -> { ApplicationController.render(partial: "customers/orders", collection: Customer.all.to_a, as: :customer, cached: true) }
    once(&list)
    Duel.cache.emptied(&list)
    list.call
  end`;

test("every kind of store looks empty and is left as it was, and a cache's traffic cannot fail", async () => {
  const dir = await shopWith('gem "redis"\ngem "dalli"', {
    "app/views/customers/_orders.html.erb": "<%= customer.orders.count %>",
    "config/initializers/limits.rb": "LIMITS = ActiveSupport::Cache::RedisCacheStore.new",
  });
  const config = `c.use :redis\nc.use :rails, seeds: true\nc.use :memcached\nc.measure "memcached_misses", tolerance: 1`;
  const samples = await sample(dir, config, BENCHMARKS);
  expect(errorsOf(samples)).toEqual({});
  // Each of two iterations lists the ten customers twice, and counts their orders once.
  expect(samples.collection.totals.active_record_queries).toBe(24);
  expect(samples["Redis as a cache and a store"]).toMatchObject({
    totals: { redis_commands: 2, redis_round_trips: 2, redis_cache_round_trips: 6 },
    details: { redis_commands: "1× INCR" },
  });
});
