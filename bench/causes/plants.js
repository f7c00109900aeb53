// Regressions to plant in real gems. Causes were developed on other gems, so keep these for measuring only.

const edit = (file, from, to) => ({ file: `lib/${file}.rb`, from, to });
const plant = (kind, ...where) => ({ kind, ...edit(...where) });

const publicSuffix = {
  name: "public_suffix",
  version: "5.0.4",
  benchmark: `require "public_suffix"
    NAMES = %w[www.example.co.uk a.b.example.com Example.ORG. shop.example.com.au x.example.github.io]
    duel("parse") { NAMES.each { |name| PublicSuffix.parse(name) } }`,
  harmless: [
    edit("public_suffix", "    decompose(what, rule)", "    domain = decompose(what, rule)\n    domain"),
    edit("public_suffix/list", "break if index >= parts.size", "break unless index < parts.length"),
  ],
  plants: [
    plant("lost memoization", "public_suffix/list", "@default ||= parse(", "@default = parse("),
    plant(
      "linear search",
      "public_suffix/list",
      "match = @rules[query]",
      "match = @rules.find { |key, _| key == query }&.last",
    ),
    plant("added allocation", "public_suffix", "name = name.to_s.dup", "name = name.to_s.dup.dup"),
    plant("slower C method", "public_suffix", "name.downcase!", 'name.tr!("A-ZÀ-ÖØ-Þ", "a-zà-öø-þ")'),
  ],
};

const jmespath = {
  name: "jmespath",
  version: "1.6.2",
  benchmark: `require "jmespath"
    PEOPLE = Array.new(40) { |i| %w[id name age city team role mail desk].to_h { |key| [key, i] } }
    INPUT = {"org" => {"people" => PEOPLE}}
    RUNTIME = JMESPath::Runtime.new
    duel("search") { RUNTIME.search("org.people[?age > \`10\`].desk", INPUT) }`,
  harmless: [
    edit(
      "jmespath/runtime",
      "optimized_expression.visit(data)",
      "found = optimized_expression.visit(data)\n      found",
    ),
    edit("jmespath/nodes/projection", "list << vv unless vv.nil?", "list << vv if !vv.nil?"),
  ],
  plants: [
    plant(
      "lost memoization",
      "jmespath/caching_parser",
      "@cache[expression] = @parser.parse(expression)",
      "@parser.parse(expression)",
    ),
    plant(
      "linear search",
      "jmespath/nodes/field",
      "if !(v = value[@key]).nil?",
      "if value.any? { |key, _| key == @key } && !(v = value[@key]).nil?",
    ),
    plant(
      "extra pass",
      "jmespath/nodes/projection",
      "          list = []\n",
      "          targets.each { |target| @projection.visit(target) }\n          list = []\n",
    ),
    plant(
      "slower C method",
      "jmespath/nodes/condition",
      "left_value.is_a?(type) && right_value.is_a?(type)",
      "left_value.class.ancestors.include?(type) && right_value.is_a?(type)",
    ),
  ],
};

const useragent = {
  name: "useragent",
  version: "0.16.10",
  benchmark: `require "user_agent"
    AGENT = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36"
    duel("describe") { UserAgent.parse(AGENT).to_h }`,
  harmless: [
    edit("user_agent", "if string.nil? || string.strip", "if !string || string.strip"),
    edit("user_agent/browsers/base", "return unless application", "return if application.nil?"),
  ],
  plants: [
    plant(
      "regexp built per call",
      "user_agent",
      "string.to_s.match(MATCHER)",
      "string.to_s.match(Regexp.new(MATCHER.source, MATCHER.options))",
    ),
    plant(
      "regexp built per call",
      "user_agent/browsers/base",
      "useragent.product.to_s.downcase == product.to_s.downcase",
      "/\\A#{product}\\z/i.match?(useragent.product)",
    ),
    plant("added allocation", "user_agent/version", "      @str = str\n", "      @str = String.new(str)\n"),
    plant(
      "extra pass",
      "user_agent/browsers",
      "      all.each do |extension|",
      "      return array if all.count { |each| each.extend?(array) } == 0\n      all.each do |extension|",
    ),
  ],
};

const chronic = {
  name: "chronic",
  version: "0.10.2",
  benchmark: `require "chronic"
    NOW = Time.utc(2020, 5, 4)
    duel("parse") { Chronic.parse("3 days ago at 5pm", now: NOW) }`,
  harmless: [
    edit("chronic/parser", "tokens.select { |token| token.tagged? }", "tokens.select(&:tagged?)"),
    edit(
      "chronic/handler",
      "return false if token_index != tokens.size",
      "return false unless token_index == tokens.size",
    ),
  ],
  plants: [
    plant("lost memoization", "chronic/parser", "@@definitions ||= {", "@@definitions = {"),
    plant(
      "linear search",
      "chronic/handler",
      "klass = Chronic.const_get(name.to_s.gsub(/(?:^|_)(.)/) { $1.upcase })",
      "wanted = name.to_s.gsub(/(?:^|_)(.)/) { $1.upcase }.to_sym\n      klass = Chronic.const_get(Chronic.constants.find { |each| each == wanted })",
    ),
    plant("regexp built per call", "chronic/grabber", "/last/ => :last", 'Regexp.new("last") => :last'),
    plant("extra pass", "chronic/parser", "text = pre_normalize(text)", "text = pre_normalize(pre_normalize(text))"),
  ],
};

const rexml = {
  name: "rexml",
  version: "3.2.6",
  benchmark: `require "rexml/document"
    XML = "<list>#{Array.new(20) { |i| "<item id='#{i}' kind='a'>Item #{i} &amp; more</item>" }.join}</list>"
    duel("read and write") { REXML::Formatters::Default.new.write(REXML::Document.new(XML), +"") }`,
  harmless: [
    edit("rexml/formatters/default", "sort_by {|attr| attr.name}", "sort_by { |attribute| attribute.name }"),
    edit(
      "rexml/document",
      "Parsers::TreeParser.new( source, self ).parse",
      "parser = Parsers::TreeParser.new(source, self)\n      parser.parse",
    ),
  ],
  plants: [
    plant(
      "regexp built per call",
      "rexml/namespace",
      "name.match?(NAME_WITHOUT_NAMESPACE)",
      "name.match?(/\\A#{NCNAME_STR}\\z/)",
    ),
    plant("added allocation", "rexml/formatters/default", "output << node.to_s()", 'output << "#{node}"'),
    plant(
      "slower C method",
      "rexml/formatters/default",
      'output << "</#{node.expanded_name}"',
      'output.replace(output.encode("UTF-16LE").encode("UTF-8") << "</#{node.expanded_name}")',
    ),
    plant(
      "linear search",
      "rexml/parent",
      "      object.parent = self\n      @children << object",
      "      object.parent = self\n      @children << object if @children.none? { |child| child.to_s.equal?(object) }",
    ),
  ],
};

export const gems = [publicSuffix, jmespath, useragent, chronic, rexml];
