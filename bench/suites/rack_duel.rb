# frozen_string_literal: true

require "rack"
require "stringio"

QUERY = "q=red+shoes&page=2&sort=price%3Aasc&size=41&size=42&utm_source=news%20letter"
NESTED = "user[name]=Ann&user[tags][]=a&user[tags][]=b&user[address][city]=Oslo&items[][id]=1&items[][id]=2"
PARAMS = {"user" => {"name" => "Ann Lee", "tags" => %w[a b c]}, "items" => [{"id" => "1"}, {"id" => "2"}]}.freeze
PAGE = ("<p>Some words about a product, and its price.</p>\n" * 100).freeze
PARTS = Array.new(20) { |index| %(--edge\r\ncontent-disposition: form-data; name="field#{index}"\r\n\r\n#{"text " * 30}\r\n) }
MULTIPART = "#{PARTS.join}--edge--\r\n".freeze
FORM = Array.new(300) { |index| "rows[#{index}][title]=Row+#{index}" }.join("&").freeze

ENV_OF_GET = Rack::MockRequest.env_for(
  "https://shop.example/admin/orders?#{QUERY}",
  "HTTP_HOST" => "shop.example",
  "HTTP_COOKIE" => "session=9f8e7d6c5b4a; theme=dark; cart=1%2C2%2C3; seen=true",
  "HTTP_AUTHORIZATION" => "Basic #{["ann:secret"].pack("m0")}",
  "HTTP_X_FORWARDED_FOR" => "203.0.113.9, 10.0.0.2",
  "HTTP_ACCEPT_ENCODING" => "br;q=0.9, gzip, identity;q=0.5",
  "HTTP_IF_NONE_MATCH" => '"v1"',
  "REMOTE_ADDR" => "10.0.0.1"
).freeze

APP = ->(_env) { [200, {"content-type" => "text/html"}, [PAGE]] }

def post(type, body)
  ENV_OF_GET.merge("REQUEST_METHOD" => "POST", "CONTENT_TYPE" => type, "CONTENT_LENGTH" => body.bytesize.to_s, "rack.input" => StringIO.new(body.b))
end

def serve(app, env = ENV_OF_GET.dup)
  body = app.call(env).last
  body.each(&:bytesize)
  body.close if body.respond_to?(:close)
end

duel("parse a query") { Rack::Utils.parse_query(QUERY) }
duel("parse a nested query") { Rack::Utils.parse_nested_query(NESTED) }
duel("build a query") { Rack::Utils.build_query("q" => "red shoes", "page" => 2, "size" => [41, 42]) }
duel("build a nested query") { Rack::Utils.build_nested_query(PARAMS) }
duel("escape a path") { Rack::Utils.escape_path("/files/annual report (final) 100%.pdf") }
duel("clean a path") { Rack::Utils.clean_path_info("/assets/../images/./icons//logo.png") }
duel("choose a media type") { Rack::Utils.best_q_match("text/html,application/xml;q=0.9,*/*;q=0.8", %w[application/json text/html]) }
duel("byte ranges") { Rack::Utils.get_byte_ranges("bytes=0-499,1000-1499,-200", 10_000) }
duel("media type parameters") { Rack::MediaType.params('text/plain; charset="utf-8"; format=flowed') }
duel("read cookies") { Rack::Request.new(ENV_OF_GET.dup).cookies }
duel("client address") { Rack::Request.new(ENV_OF_GET.dup).ip }
duel("request url") { Rack::Request.new(ENV_OF_GET.dup).url }
duel("read a large form") { Rack::Request.new(post("application/x-www-form-urlencoded", FORM)).POST }
duel("read a multipart form") { Rack::Multipart.parse_multipart(post("multipart/form-data; boundary=edge", MULTIPART)) }
duel("make a mock request") { Rack::MockRequest.env_for("/search?q=shoes", method: "POST", params: PARAMS) }

duel "set a cookie" do
  Rack::Utils.set_cookie_header("session", value: "a b c", path: "/", expires: Time.at(2e9), httponly: true, same_site: :lax)
end

duel "merge headers" do
  headers = Rack::Headers["Content-Type" => "text/html", "X-Request-Id" => "7"]
  headers.merge("Cache-Control" => "no-store", "Vary" => "Accept").key?("VARY")
end

duel "write a response" do
  response = Rack::Response.new
  10.times { response.write("<li>An item</li>") }
  response.content_type = "text/html"
  response.finish
end

duel "build an application" do
  Rack::Builder.app do
    use Rack::Head
    map("/admin") { run APP }
    map("/") { run APP }
  end
end

{
  "route by prefix" => Rack::URLMap.new("/api" => APP, "/admin" => APP, "http://other.example/" => APP, "/" => APP),
  "tag a page" => Rack::ETag.new(APP),
  "answer not modified" => Rack::ConditionalGet.new(->(_env) { [200, {"etag" => '"v1"'}, [PAGE]] }),
  "compress a page" => Rack::Deflater.new(APP),
  "check a password" => Rack::Auth::Basic.new(APP) { |name, password| name == "ann" && password == "secret" },
  "log a request" => Rack::CommonLogger.new(APP, Class.new { def write(line) = line.size }.new),
  "lint a request" => Rack::Lint.new(APP),
  "pass through a stack" => Rack::Runtime.new(Rack::MethodOverride.new(Rack::ContentLength.new(Rack::TempfileReaper.new(APP))))
}.each { |name, app| duel(name) { serve(app) } }
