// A small shop in an application made by `rails new`, and changes to it. For the tests and the benchmarks.
import { join } from "node:path";
import { execute } from "./command.js";
import { commit, git, write } from "./files.js";

/** Leaves an application that needs only the gems of .ci/Gemfile. */
export const FEW_GEMS = ["--minimal", "--no-skip-active-job", "--skip-asset-pipeline", "--skip-bundle"];

const migration = (name, body) =>
  `class ${name} < ActiveRecord::Migration[8.1]\n  def change\n    ${body}\n  end\nend\n`;

const schema = (version, more = "") => `ActiveRecord::Schema[8.1].define(version: ${version}) do
  create_table(:customers) { |t| t.string :name; t.timestamps }
  create_table(:orders) { |t| t.references :customer; t.string :sku; t.boolean :confirmed; t.timestamps }
  create_table(:products) { |t| t.string :name; t.integer :price; ${more}t.timestamps }
end\n`;

const orders = (scope) => `class OrdersController < ApplicationController
  def index = @orders = ${scope}

  def show = render(json: Order.find(params[:id]))

  def new = @order = Order.new

  def create
    order = Order.create!(customer: Customer.first, sku: params[:sku])
    ConfirmJob.perform_later(order)
    render json: order, status: :created
  end
end\n`;

const job = (more = "") => `class ConfirmJob < ApplicationJob
  def perform(order)
    order.update!(confirmed: true)
    ${more}
  end
end\n`;

const CUSTOMERS = "<h1>Customers</h1>\n<%= render @customers %>\n";

export const SHOP = {
  "config/routes.rb": `Rails.application.routes.draw do
  resources :orders, only: %i[index show new create]
  resources :customers, only: %i[index show]
  resources :products, only: %i[index show]
  get "admin" => "customers#admin"
  get "up" => "rails/health#show"
end\n`,
  "db/schema.rb": schema(1),
  "db/seeds.rb": `10.times do |index|
  Order.create!(customer: Customer.create!(name: "Customer #{index}"), sku: "S#{rand(1000)}")
  Product.create!(name: "Product #{index}", price: rand(100))
end\n`,
  "app/models/customer.rb": "class Customer < ApplicationRecord\n  has_many :orders\nend\n",
  "app/models/order.rb": "class Order < ApplicationRecord\n  belongs_to :customer\nend\n",
  "app/models/product.rb": "class Product < ApplicationRecord\nend\n",
  "app/jobs/confirm_job.rb": job(),
  "app/controllers/orders_controller.rb": orders("Order.includes(:customer)"),
  "app/controllers/customers_controller.rb": `class CustomersController < ApplicationController
  def index = @customers = Customer.all

  def show = render(Customer.find(params[:id]))

  def admin = head((cookies[:role] == "admin") ? :ok : :forbidden)
end\n`,
  "app/controllers/products_controller.rb": `class ProductsController < ApplicationController
  def index = render(json: Product.all)

  def show = @product = Product.find(params[:id])
end\n`,
  "app/views/orders/index.html.erb": `<% @orders.each do |order| %>
  <p><%= link_to order.sku, order %> for <%= order.customer.name %></p>
<% end %>\n`,
  "app/views/orders/new.html.erb": "<%= form_with(model: @order) { |form| form.text_field(:sku) + form.submit } %>\n",
  "app/views/customers/index.html.erb": CUSTOMERS,
  "app/views/customers/_customer.html.erb": "<p><%= link_to customer.name, customer %></p>\n",
  "app/views/products/show.html.erb": "<% cache @product do %><%= number_to_currency(@product.price) %><% end %>\n",
};

/** What `duel init` cannot write. With its seven requests, these make ten. */
export const MORE_REQUESTS = `duel_request "product", "GET /products/1"
duel_request "place", "POST /orders", json: {sku: "A1"}, status: 201
duel_request("admin", "GET /admin") { |env| env["HTTP_COOKIE"] = "role=admin" }
`;

export const HARMLESS = { "app/models/product.rb": "# What the shop sells.\nclass Product < ApplicationRecord\nend\n" };

/** An N+1 query, an extra partial, a job that does more, and a column that makes a page longer. */
export const REGRESSIONS = {
  "app/controllers/orders_controller.rb": orders("Order.all"),
  "app/views/customers/index.html.erb": `${CUSTOMERS}<%= render "banner" %>\n`,
  "app/views/customers/_banner.html.erb": "<p>Sale</p>\n",
  "app/jobs/confirm_job.rb": job("Product.sum(:price)"),
  "db/migrate/2_add_released_at.rb": migration(
    "AddReleasedAt",
    'add_column :products, :released_at, :datetime, default: "2020-01-01"',
  ),
  "db/schema.rb": schema(2, 't.datetime :released_at, default: "2020-01-01"; '),
};

export async function must(running) {
  const ended = await running;
  if (ended.status !== 0) throw new Error(ended.output);
  return ended;
}

/** The shop on the main branch of a new repository in `parent`, after `rails new` with `flags`. */
export async function shopIn(parent, flags, env, files = {}) {
  await must(execute("rails", ["new", "shop", "--quiet", ...flags], parent, env));
  const dir = write(join(parent, "shop"), { ...SHOP, ...files });
  await must(execute("bundle", ["lock", "--local"], dir, env));
  git(dir, "symbolic-ref", "HEAD", "refs/heads/main");
  commit(dir, {}, "baseline");
  return dir;
}
