# frozen_string_literal: true

require_relative "../lib/headline"

HEADLINE = "the rise and fall of a benchmark that cried wolf on every pull request"

duel "title" do
  Headline.title(HEADLINE)
end

duel "slug" do
  Headline.slug(HEADLINE)
end
