# frozen_string_literal: true

module Duel
  class Reach
    # Recognizes a changed template that is compiled without its file's name, as by <tt>ERB.new(File.read(path))</tt>.
    # ERB and Erubi both take the template's text in +initialize+, and leave its Ruby code in +src+.
    class UnnamedTemplates
      ENGINE = %r{/(erb|erubi)\.rb\z}
      MAGIC_COMMENTS = /\A(?:#.*\n)*/

      def initialize(sources)
        @by_text = sources.to_h { |source| [plain(source.text), source] }
        @by_code = {}
      end

      # Call it for all other code that Ruby compiles. For a changed template, it returns the source and the number to
      # add to its lines. Another file with the same text is not that template.
      def find(iseq, script)
        return if @by_text.empty?

        watch(iseq) if !script && iseq.path.b.match?(ENGINE)
        return if !script || (iseq.path.end_with?(".erb") && File.file?(iseq.path))

        @by_code.each do |code, source|
          start = script.b.index(code)
          return [source, iseq.first_lineno + script.b[0, start].count("\n") - 1] if start
        end
        nil
      end

      private

      def watch(iseq)
        return iseq.each_child { |child| watch(child) } unless iseq.base_label == "initialize"

        TracePoint.new(:return) { |event| note(event) }.enable(target: iseq)
      end

      def note(event)
        _, name = event.parameters.first
        text = event.binding.local_variable_get(name) if name&.match?(/\A\w+\z/)
        source = @by_text[plain(text)] if text.is_a?(String)
        code = event.self.src if source && event.self.respond_to?(:src)
        @by_code[code.b.sub(MAGIC_COMMENTS, "")] = source if code
      end

      def plain(text) = text.b.delete_prefix("\uFEFF".b)
    end
  end
end
