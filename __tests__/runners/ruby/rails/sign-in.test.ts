import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { execute } from "../../../support/projects.ts";
import { must } from "../../../support/rails.js";
import { errorsOf, sample, shopWith } from "../../../support/rails-sample.ts";
import { onNewestRuby } from "../../../support/tools.js";

/** The files that `rails generate authentication` copies as they are. */
async function generated() {
  const where = 'print Gem::Specification.find_by_name("railties").gem_dir';
  const { stdout } = await must(execute("ruby", ["-e", where], "/", onNewestRuby()));
  const controllers = ["concerns/authentication", "sessions_controller"].map((name) => `controllers/${name}`);
  const files = [...controllers, "models/session", "models/current", "models/user"].map((name) => `app/${name}.rb`);
  const templates = join(stdout, "lib/rails/generators/rails/authentication/templates");
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(templates, `${file}.tt`), "utf8")]));
}

const APPLICATION = {
  "config/environments/benchmark.rb": `Rails.application.configure do
    config.eager_load = false
    config.action_controller.allow_forgery_protection = true
    config.action_dispatch.show_exceptions = :all
  end`,
  "config/initializers/devise.rb": `Devise.setup do |config|
    require "devise/orm/active_record"
    config.parent_controller = "ActionController::Base"
  end`,
  "config/routes.rb": `Rails.application.routes.draw do
    devise_for :admins
    resource :session
    root "pages#home"
    post "owner" => "pages#owner"
    %w[home staff rotate stepped code inline saved].each { |page| match page => "pages##{page}", via: %i[get post] }
  end`,
  "db/schema.rb": `ActiveRecord::Schema[8.1].define(version: 1) do
    create_table(:users) { |t| t.string :email_address; t.string :password_digest; t.integer :visits, default: 0 }
    create_table(:sessions) { |t| t.references :user; t.string :ip_address; t.string :user_agent }
    create_table(:admins) { |t| t.string :email; t.string :encrypted_password }
  end`,
  "duel/rails_data.rb": `require "names"
    NAMES.each { |name| User.create!(email_address: name, password: "right") }
    %w[eve@example.com gone@example.com].each { |email| Admin.create!(email:, password: "right!") }`,
  "vendor/names/names.gemspec": 'Gem::Specification.new("names", "1") { |s| s.summary = "s"; s.authors = ["a"] }',
  "vendor/names/lib/names.rb": "NAMES = %w[ann bob]",
  "app/models/admin.rb": `class Admin < ApplicationRecord
    devise :database_authenticatable
    def active_for_authentication? = !email.start_with?("gone")
  end`,
  "app/controllers/application_controller.rb":
    "class ApplicationController < ActionController::Base\n  include Authentication\nend",
  "app/controllers/pages_controller.rb": `class PagesController < ApplicationController
    allow_unauthenticated_access only: %i[staff stepped code inline saved owner]
    skip_forgery_protection if: -> { request.cookies.empty? }
    before_action(only: :owner) { redirect_to "/" }
    before_action :authenticate_admin!, only: :staff

    def home = render(html: "", layout: true, status: (params.fetch(:name, Current.user.email_address) == Current.user.email_address) ? 200 : 403)

    def staff = head(:ok)

    def owner = head(:ok)

    def inline = redirect_to("/login?back=1")

    def saved = redirect_to("/sessions/7")

    def rotate
      return head(:conflict) unless cookies[:visits].to_i == Current.user.visits
      cookies[:visits] = Current.user.increment!(:visits).visits
      head :ok
    end

    def stepped
      return render(inline: '<%= form_with(url: "/stepped") { |f| f.text_field :name } %>') if request.get?
      session[:name] = params[:name]
      redirect_to "/code"
    end

    def code
      return render(inline: '<%= form_with(url: "/code") { |f| f.text_field :code } %>') if request.get?
      start_new_session_for User.find_by!(email_address: session[:name]) if params[:code] == "7"
      redirect_to "/stepped"
    end
  end`,
  // Devise's own page would call the other sign-in's `session_path`.
  "app/views/devise/sessions/new.html.erb":
    "<%= form_for(resource, url: admin_session_path) { |f| f.email_field(:email) + f.password_field(:password) } %>",
  "app/views/sessions/new.html.erb": `<%= form_with(url: "/sign-up") { |f| %i[email_address password name].map { f.text_field _1 }.join.html_safe } %>
    <%= form_with(url: session_path) { |f| f.email_field(:email_address) + f.password_field(:password) + f.submit } %>`,
};

const BENCHMARKS = `duel_request "forgotten", "GET /home"
  %w[home staff inline owner saved].each { |page| duel_request "POST #{page}", "POST /#{page}" }
  duel_request "allowed", "POST /home", status: 302

  duel_sign_in "/session/new", email_address: "ann", password: "right"
  duel_sign_in(:bob) { User.find_by!(email_address: "bob") }
  duel_request "form", "GET /home?name=ann"
  duel_request "named", "GET /home?name=bob", as: :bob
  duel_request "nobody", "GET /home", as: nil, status: 302
  duel_request "form's token", "POST /home"
  duel_request "block's token", "POST /home", as: :bob
  duel_request "signing out", "DELETE /session"
  duel("once for each") { raise "#{Session.count} sessions" unless Session.count == 2 }
  duel_request "undone cookie", "GET /rotate"
  duel_request "rotating cookie", "GET /rotate", rollback: false
  4.times { |n| duel_request "reset #{n}", "GET /home", before_sample: -> { Duel::Rails.reset_data } }

  duel_sign_in "/admins/sign_in", email: "eve@example.com", password: "right!"
  duel_request "Devise's form", "GET /staff"
  duel_sign_in { Admin.first }
  duel_request "Devise's user", "GET /staff"
  duel_sign_in { cookies.signed[:session_id] = User.last.sessions.create!.id }
  duel_request "own cookie", "GET /home?name=bob"
  duel_sign_in "/stepped", name: "bob", code: 7
  duel_request "two steps", "GET /home?name=bob"

  {
    "wrong password" => ["/session/new", {email_address: "ann", password: "wrong"}],
    "wrong at Devise" => ["/admins/sign_in", {admin: {email: "eve@example.com", password: "wrong"}}],
    "wrong code" => ["/stepped", {name: "bob", code: 8}],
    "wrong field" => ["/admins/sign_in", {login: "eve", password: "right!"}],
    "wrong page" => ["/login", {name: "ann"}],
    "no token" => ["POST /session", {email_address: "ann", password: "right"}]
  }.each do |name, (page, fields)|
    duel_sign_in page, **fields
    duel_request name, "GET /home"
  end
  {
    "no user" => proc { User.find_by(email_address: "x") }, "raises" => proc { User.find(9) }, "inactive" => proc { Admin.last }
  }.each do |name, block|
    duel_sign_in(&block)
    duel_request name, "GET /home"
  end`;

test("signing in to Rails' own authentication and to Devise, with CSRF protection and a rate limit", async () => {
  const gems = 'gem "devise"\ngem "names", path: "vendor/names", group: :test';
  const dir = await shopWith(gems, { ...APPLICATION, ...(await generated()) });
  const samples = await sample(dir, "c.use :rails", BENCHMARKS);

  const failed = (reason) => expect.stringContaining(`duel_sign_in did not work: ${reason}`);
  expect(errorsOf(samples)).toEqual({
    forgotten: expect.stringContaining("GET /home redirects to /session/new (status 302)"),
    "POST home": expect.stringContaining("POST /home redirects to /session/new (status 302), so the action"),
    "POST staff": expect.stringContaining("POST /staff redirects to /admins/sign_in"),
    "POST inline": expect.stringContaining("POST /inline redirects to /login?back=1"),
    "POST owner": expect.stringContaining("POST /owner redirects to / "),
    "wrong password": failed(
      "POST /session answered 302, a redirect to /session/new, and the form came back. It says: Try another email",
    ),
    "wrong at Devise": failed("POST /admins/sign_in answered 200, and the form came back. It says: Invalid email"),
    "wrong code": failed("POST /code answered 302, a redirect to /stepped, and started no session"),
    "wrong field": failed("/admins/sign_in has no field named login. It has admin[email], admin[password]"),
    "wrong page": failed("GET /login answered 404"),
    "no token": failed("POST /session answered 422"),
    "no user": failed("its block returned nil, and not a user"),
    raises: failed("Couldn't find User"),
    inactive: failed("the application answered 302, a redirect to /admins/sign_in. It says: Your account is not"),
  });
  // Two iterations, each of which finds a session and its user.
  expect(samples["reset 3"].totals.active_record_queries).toBe(4);
  expect(samples.form.totals.active_record_queries).toBe(4);
});
