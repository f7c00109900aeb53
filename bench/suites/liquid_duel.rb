# frozen_string_literal: true

require "liquid"

PAGE = <<~LIQUID
  <h1>{{ shop.name | upcase }}</h1>
  {% for item in items %}{% if item.price > 5 %}<b>{{ item.title | escape }}</b>{% else %}{{ item.price | times: 2 }}{% endif %}{% endfor %}
LIQUID
ASSIGNS = {"shop" => {"name" => "shop"}, "items" => Array.new(10) { |index| {"title" => "<#{index}>", "price" => index} }}.freeze

duel("parse") { Liquid::Template.parse(PAGE) }
duel("parse strictly") { Liquid::Template.parse(PAGE, error_mode: :strict) }

{"render a page" => PAGE, "render a variable" => "{{ shop.name }}", "render filters" => "{{ items | map: 'title' | join: ',' | size }}"}.each do |name, source|
  duel name do
    once { @template = Liquid::Template.parse(source) }
    @template.render!(ASSIGNS)
  end
end
