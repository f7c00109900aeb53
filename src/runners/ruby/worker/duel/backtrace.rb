# frozen_string_literal: true

module Duel
  # An exception as the project's author should see it: without Duel's own frames, and with short paths.
  class Backtrace
    SHOWN_FRAMES = 8
    # This many of the frames inside the project's innermost are shown, though they are not its own.
    INNERMOST_FRAMES = 3
    # The folder that holds installed gems, whose own folders name them well enough.
    GEMS = %r{\A/[^:]*/gems/(?=[^/:]+-\h[^/:]*/)}
    SHOWN_CAUSES = 3
    CAUSE_BYTES = 400
    # A message may quote all of a benchmark's input, and result files have a size limit.
    MESSAGE_BYTES = 8000

    def initialize(exception, root)
      @exception = exception
      @prefix = utf8("#{root}/")
    end

    # Causes come last, because reports shorten a long message by cutting out its middle.
    def to_s = [headline, *shown_frames.map { |frame| "  #{shorten(frame)}" }, *causes].join("\n")

    # Returns the message with a file and line in front. That is the innermost frame in +file+, or else the innermost of
    # all.
    def located(file)
      return shorten(message) if @exception.is_a?(SyntaxError)

      frame = frames.find { |candidate| candidate.start_with?(utf8("#{file}:")) } || frames.first
      "#{shorten(frame&.slice(/\A.*?:\d+/) || utf8(file))}: #{@exception.is_a?(Error) ? headline : self}"
    end

    protected

    def as_cause = "Caused by: #{clip(headline, CAUSE_BYTES)}#{frames.first&.then { |frame| "\n  #{shorten(frame)}" }}"

    private

    # A cause is left out if the wrapping error repeats its message. The causes of Duel's own errors are never shown.
    def causes
      return [] if @exception.is_a?(Error)

      chain = Enumerator.produce(@exception.cause) { |cause| cause&.cause }.first(100).compact
      chain.reject { |cause| @exception.message.to_s.b.include?(cause.message.to_s.b) }
        .last(SHOWN_CAUSES).map { |cause| Backtrace.new(cause, @prefix.chop).as_cause }
    end

    # A framework's frames may run to hundreds before the first of the project's own.
    def shown_frames
      all = frames
      own = all.select { |frame| frame.start_with?(@prefix) && !frame.delete_prefix(@prefix).include?("/gems/") }
      inner = own.empty? ? all : all.take_while { |frame| frame != own.first }.first(INNERMOST_FRAMES)
      (inner + own).first(SHOWN_FRAMES).map { |frame| own.include?(frame) ? frame : frame.sub(GEMS, "") }
    end

    def headline
      case @exception
      when Error then shorten(message)
      when SystemExit then (message == "exit") ? "exit was called, with status #{@exception.status}" : "abort was called: #{shorten(message)}"
      else "#{shorten(message)} (#{@exception.class})"
      end
    end

    def message = clip(@exception.message.to_s, MESSAGE_BYTES)

    def clip(text, bytes)
      return utf8(text) if text.bytesize <= bytes

      half = bytes / 2
      "#{utf8(text.byteslice(0, half))} … #{utf8(text.byteslice(-half, half))}"
    end

    def frames = Array(@exception.backtrace).map { |frame| utf8(frame) }.reject { |frame| frame.start_with?(utf8("#{HOME}/"), "<internal:") }

    def shorten(text) = text.gsub(@prefix, "")

    def utf8(text) = text.dup.force_encoding(Encoding::UTF_8).scrub
  end
end
