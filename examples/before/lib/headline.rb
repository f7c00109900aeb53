# frozen_string_literal: true

# Turns headlines into titles and into slugs for URLs.
module Headline
  SMALL_WORDS = %w[a an and as at but by for in of on or the to].freeze

  def self.title(text)
    words = text.downcase.split
    words.each_with_index do |word, index|
      word.capitalize! if index.zero? || !SMALL_WORDS.include?(word)
    end
    words.join(" ")
  end

  def self.slug(text)
    words = text.downcase.scan(/[a-z0-9]+/)
    words.reject! { |word| SMALL_WORDS.include?(word) }
    words.join("-")
  end
end
