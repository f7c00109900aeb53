# frozen_string_literal: true

# Twelve kinds of work. Each is done a set number of times a call, so that 103 in place of 100 is a slowdown of 3%.
module Kit
  TIMES = Hash.new(100)

  Point = Struct.new(:x, :y)
  Circle = Struct.new(:radius) { def area = radius * radius * 3 }
  Square = Struct.new(:side) { def area = side * side }

  SHAPES = [Circle.new(2), Square.new(3), Circle.new(5), Square.new(7)].freeze
  PRICES = %w[apple pear plum fig lime kiwi date yuzu].each_with_index.to_h.freeze
  NAMES = PRICES.keys.freeze
  LINE = '10.0.0.7 - - [12/Mar/2026:10:15:32 +0000] "GET /orders/1234?page=2 HTTP/1.1" 200 5120'
  MARKUP = %(<a href="/x?a=1&b=2">Tom & "Jerry"</a> <b>win</b> > all)
  ENTITIES = {"<" => "&lt;", ">" => "&gt;", "&" => "&amp;", '"' => "&quot;"}.freeze
  NUMBERS = Array.new(24) { |index| index * 7919 % 101 }.freeze
  DOCUMENT = {id: 7, tags: %w[a b c], owner: {name: "n", roles: [1, 2, 3], active: true}, items: [{sku: "A", count: 2}, {sku: "B", count: 5}]}.freeze

  WORK = {
    checksum: "sum = (sum * 31 + i * i + (i >> 1)) % 65_521; sum = (sum * 17 + i) % 65_521",
    lookup: "sum += PRICES[NAMES[i & 7]] + PRICES[NAMES[(i + 3) & 7]]",
    dispatch: "SHAPES.each { |shape| sum += shape.area }",
    structs: "sum += Point.new(i, i + 1).x + Point.new(i, 2).y + Point.new(3, i).x",
    builder: '(+"") << "<li>" << NAMES[i & 7] << ": " << i.to_s << "</li>" << NAMES[i & 3]',
    format: 'format("%05d %-8s %.2f", i, NAMES[i & 7], i * 1.5)',
    regexp: 'LINE.match(%r{"(\w+) (/\S*) HTTP/[\d.]+" (\d+)})[2]',
    words: 'LINE.split(" ").map(&:upcase).join("|")',
    errors: 'begin; Integer("x"); rescue ArgumentError; sum += 1; end',
    escape: 'MARKUP.gsub(/[<>&"]/, ENTITIES)',
    sort: "NUMBERS.sort_by { |number| -number }.each_slice(4).map(&:sum)",
    serialize: "dump(DOCUMENT)"
  }.freeze

  WORK.each do |name, work|
    module_eval <<~RUBY, __FILE__, __LINE__ + 1
      # frozen_string_literal: true
      def self.run_#{name}
        times = TIMES[:#{name}]
        i = sum = 0
        while i < times
          #{work}
          i += 1
        end
        sum
      end
    RUBY
  end

  def self.dump(value)
    case value
    when Hash then "{#{value.map { |key, item| "#{key}:#{dump(item)}" }.join(",")}}"
    when Array then "[#{value.map { |item| dump(item) }.join(",")}]"
    else value.inspect
    end
  end
end
