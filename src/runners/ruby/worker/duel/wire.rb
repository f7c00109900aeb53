# frozen_string_literal: true

module Duel
  # One JSON value a line, to and from the engine. It cannot use the json gem, which may be the library under test.
  class Wire
    TOKEN = /"(?:[^"\\]++|\\.)*+"|[\[\]{}]|[-+.\w]+/
    ESCAPED = /\\(?:u\h{4}|.)/
    # Newer Nodes end a line at the two Unicode separators as well.
    UNSAFE = /["\\\x00-\x1f\u2028\u2029]/
    LETTERS = {"b" => "\b", "f" => "\f", "n" => "\n", "r" => "\r", "t" => "\t"}.freeze

    class << self
      # Keys are Strings. The text is trusted to be what JSON.stringify writes.
      def parse(text) = value(text.scan(TOKEN))

      def generate(object) = append(+"", object)

      private

      def append(json, object)
        case object
        when Hash then enclose(json, "{", "}") { object.each { |key, item| append(json << quote(key.to_s) << ":", item) << "," } }
        when Array then enclose(json, "[", "]") { object.each { |item| append(json, item) << "," } }
        when Integer, true, false then json << object.to_s
        when Numeric then json << (object.to_f.finite? ? object.to_f.to_s : "null")
        when nil then json << "null"
        else json << quote(object.to_s)
        end
      end

      def enclose(json, opening, closing)
        json << opening
        yield
        json.chomp!(",")
        json << closing
      end

      def value(tokens)
        case (token = tokens.shift)
        when "{" then items(tokens, "}").each_slice(2).to_h
        when "[" then items(tokens, "]")
        when "true" then true
        when "false" then false
        when "null" then nil
        else token.start_with?('"') ? unquote(token) : number(token)
        end
      end

      def items(tokens, closing)
        items = []
        items << value(tokens) until tokens.first == closing
        tokens.shift
        items
      end

      def number(token) = token.match?(/[.e]/) ? Float(token) : Integer(token)

      def unquote(token)
        return token[1..-2] unless token.include?("\\")

        token[1..-2].gsub(ESCAPED) { |escape| (escape.size == 6) ? [escape[2..].hex].pack("U") : LETTERS.fetch(escape[1], escape[1]) }
      end

      def quote(text)
        return "\"#{text}\"" if text.ascii_only? && !UNSAFE.match?(text)

        bytes = text.encoding == Encoding::BINARY || text.encoding == Encoding::US_ASCII
        text = bytes ? text.dup.force_encoding(Encoding::UTF_8) : text.encode(Encoding::UTF_8, invalid: :replace, undef: :replace)
        "\"#{text.scrub.gsub(UNSAFE) { |character| format("\\u%04x", character.ord) }}\""
      end
    end

    # +fd+ is a socket that the engine opened. Programs that this process starts do not inherit it.
    def initialize(fd)
      @io = IO.for_fd(fd, "rb")
      @io.close_on_exec = true
      # Writing to an IO may discard what it has read ahead, which here could be the next request.
      @answers = IO.for_fd(fd, "wb", autoclose: false)
      @answers.sync = true
    end

    # The next message, or nil once the engine has hung up.
    def read
      line = @io.gets("\n")
      line && Wire.parse(line.force_encoding(Encoding::UTF_8))
    rescue Errno::ECONNRESET
      nil
    end

    def write(message) = @answers.write("#{Wire.generate(message)}\n")

    def close = @io.close
  end
end
