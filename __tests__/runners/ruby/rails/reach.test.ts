import { expect, test } from "vitest";
import { commit, git } from "../../../support/projects.ts";
import { shop } from "../../../support/rails-sample.ts";
import { LENIENT, linesMarkedIn, linesOf, reachedOf, sideOf } from "../../../support/reach.ts";
import { onNewestRuby } from "../../../support/tools.js";
import { compareIn, configure } from "../../../support/versions.ts";

const FILES = {
  ".duel.rb": configure("c.use :rails, seeds: true"),
  "duel/shop_duel.rb": `duel_request "customers", "GET /customers", only: :count
duel_request "orders", "GET /orders", only: :count
duel_request "product", "GET /products/1", only: :count
duel_request "place", "POST /orders", json: {sku: "A1"}, status: 201, only: :count
`,
  "app/views/customers/index.html.erb": `<h1>Customers</h1>
<p>Edition V</p> <%# ran %>
<% if @customers.none? %>
  <p>Nobody V</p> <%# missed %>
<% end %>
<%= render partial: "customer", collection: @customers,
  locals: {size: V} %> <%# ran %>
`,
  "app/views/customers/_customer.html.erb": `<%# locals: (customer:, size: 0) %>
<p><%= customer.name.first(V) %></p> <%# ran %>
<% if size > 9 %>
  <%= customer.orders.limit(V).count %> <%# missed %>
<% end %>
`,
  "app/views/products/show.html.erb": "<% cache @product do %>\n<%= @product.price * V %> <%# ran %>\n<% end %>\n",
  "app/views/orders/new.html.erb": "<%= @order.id * V %> <%# missed %>\n",
  "app/models/product.rb": `class Product < ApplicationRecord
  validates :name, length: {maximum: V00} # neither
  scope :cheap, -> { where(price: ..V) } # missed
end
`,
  "app/jobs/confirm_job.rb": `class ConfirmJob < ApplicationJob
  def perform(order) = order.update!(sku: "V") # ran
end
`,
};

test("a Rails application's templates, partials, models and jobs are followed", async () => {
  const dir = await shop(sideOf(FILES, 0));
  git(dir, "switch", "-c", "change");
  commit(dir, sideOf(FILES, 1));
  const result = await compareIn(dir, LENIENT, { env: onNewestRuby() });
  expect(linesOf(result)).toEqual(linesMarkedIn(FILES));
  expect(reachedOf(result)).toEqual({ customers: true, orders: false, product: true, place: true });
});
