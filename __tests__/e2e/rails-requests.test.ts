import { expect, test } from "vitest";
import { COUNTS_ONLY, commit, duel, git } from "../support/projects.ts";
import { shop } from "../support/rails-sample.ts";
import { onNewestRuby } from "../support/tools.js";

const pages = (scope, { gate, text }) => `class PagesController < ApplicationController
  def fragment = @orders = ${scope}

  def gate = ${gate}

  def stream = self.response_body = Enumerator.new { |body| 10.times { body << "x" * ${text} } }
end\n`;

const BASELINE = {
  ".duel.rb": 'Duel.configure { |c| c.use :rails, data: "db/sample.rb" }',
  "db/sample.rb": "raise 'Both sides load the newer file.'",
  "config/routes.rb": `Rails.application.routes.draw { %w[fragment gate stream].each { get _1 => "pages##{_1}" } }`,
  "app/controllers/pages_controller.rb": pages("Order.includes(:customer)", { gate: 'redirect_to("/login")', text: 5 }),
  "app/views/pages/fragment.html.erb": `<% cache "orders" do %>
    <%= @orders.map { |order| order.customer.name }.to_sentence %>
  <% end %>`,
  "duel/pages_duel.rb": '%w[fragment gate stream].each { duel_request _1, "GET /#{_1}" }',
};

test("an N+1 in a cached fragment fails, a baseline's redirect is an error, and a longer body is noticed", async () => {
  const dir = await shop(BASELINE);
  git(dir, "switch", "-c", "change");
  commit(dir, {
    "db/sample.rb": "6.times { Order.create!(customer: Customer.create!(name: SecureRandom.hex(rand(1..500)))) }",
    "app/controllers/pages_controller.rb": pages("Order.all", { gate: "head(:ok)", text: 50 }),
  });
  const { benchmark, status, output } = await duel(dir, ["--causes", "5", "--html", "-"], {
    ...onNewestRuby(),
    ...COUNTS_ONLY,
  });
  expect(status, output).toBe(1);

  const { regressed, counted, causes, response, flame_graphs } = benchmark("fragment");
  expect(regressed).toEqual(["active_record_queries_empty_cache"]);
  expect(counted.active_record_queries).toMatchObject({ baseline: 0, candidate: 0 });
  expect(counted.active_record_queries_empty_cache).toMatchObject({ baseline: 2, candidate: 7, n: 1 });
  expect(counted.rails_response_bytes.candidate).toBe(counted.rails_response_bytes.baseline);
  expect(causes[0]).toMatchObject({ file: "app/views/pages/fragment.html.erb", line: 2 });
  const { baseline, candidate } = flame_graphs.allocations.frames.find(({ code }) => code.includes("customer.name"));
  expect([flame_graphs.allocations.empty_cache, flame_graphs.time]).toEqual([true, undefined]);
  expect(candidate).toBeGreaterThan(baseline);
  expect(baseline).toBeGreaterThan(100);
  expect(response).toMatchObject({ status: 200, redirect: null });

  expect(benchmark("gate")).toMatchObject({
    skipped: null,
    error: expect.stringMatching(/^On the baseline: GET \/gate redirects to \/login/),
  });

  const stream = benchmark("stream");
  expect(stream).toMatchObject({ passed: true, response: { bytes: 500 } });
  expect(stream.noticed).toContain("rails_response_bytes");
  expect(Object.keys(stream.counted).join()).not.toContain("empty_cache");
});
