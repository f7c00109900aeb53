# frozen_string_literal: true

module Duel
  module Rails
    class SignIn
      # An HTML form, as a browser would send it.
      class Form
        NOT_SENT = %w[submit image button reset file].freeze
        CHOICES = %w[checkbox radio].freeze

        # Action View depends on Nokogiri.
        def self.document(page)
          require "nokogiri"
          ::Nokogiri::HTML(page.body)
        end

        def self.all_on(page) = document(page).css("form").map { |element| new(element) }

        def initialize(element)
          @element = element
          @fields = element.css("input[name], textarea[name], select[name], button[name]").reject { |field| field.key?("disabled") }
        end

        def action = @element["action"].to_s

        def verb = (@element["method"].presence || "GET").upcase

        # The names of the fields that a person fills in.
        def names = @fields.reject { |field| type_of(field) == "hidden" || NOT_SENT.include?(type_of(field)) }.map { |field| field["name"] }.uniq

        # The field that +key+ stands for, as "email" does for "user[email]". Nil if there is none.
        def name_for(key)
          all = @fields.map { |field| field["name"] }
          all.find { |name| name == key } || (names + all).find { |name| name.end_with?("[#{key}]") }
        end

        # The parameters that it sends once +values+ are filled in. Hidden fields, such as a CSRF token, are among them.
        def params(values)
          button = @fields.find { |field| type_of(field) == "submit" }
          pairs = @fields.select { |field| sent?(field) || field.equal?(button) }.map { |field| [field["name"], value_of(field)] }
          filled = values.transform_keys { |key| name_for(key) }
          ::Rack::Utils.parse_nested_query(URI.encode_www_form(pairs.reject { |name, _| filled.key?(name) } + filled.to_a))
        end

        private

        def type_of(field) = (field["type"] || ((field.name == "button") ? "submit" : "text")).downcase

        def sent?(field) = CHOICES.include?(type_of(field)) ? field.key?("checked") : !NOT_SENT.include?(type_of(field))

        def value_of(field)
          return field.text if field.name == "textarea"
          return field["value"].to_s unless field.name == "select"

          option = field.at_css("option[selected]") || field.at_css("option")
          option && (option["value"] || option.text)
        end
      end
    end
  end
end
