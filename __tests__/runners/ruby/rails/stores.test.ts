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

  duel "collection" do
    list = -> { ApplicationController.render(partial: "customers/orders", collection: Customer.all.to_a, as: :customer, cached: true) }
    once(&list)
    Duel.cache.emptied(&list)
    list.call
  end`;

test("every kind of store looks empty and is left as it was", async () => {
  const dir = await shopWith('gem "redis"\ngem "dalli"', {
    "app/views/customers/_orders.html.erb": "<%= customer.orders.count %>",
  });
  const samples = await sample(dir, "c.use :redis\nc.use :memcached\nc.use :rails, seeds: true", BENCHMARKS);
  expect(errorsOf(samples)).toEqual({});
  // Each of two iterations lists the ten customers twice, and counts their orders once.
  expect(samples.collection.totals.active_record_queries).toBe(24);
});
