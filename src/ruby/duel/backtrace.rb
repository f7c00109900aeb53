# frozen_string_literal: true

module Duel
  # An exception as the project's author should see it: without Duel's own frames, and with short paths.
  class Backtrace
    SHOWN_FRAMES = 8
    # A message may quote all of a benchmark's input, and results are read back only up to a size.
    MESSAGE_BYTES = 8000

    def initialize(exception, root)
      @exception = exception
      @prefix = utf8("#{root}/")
    end

    def to_s = [headline, *frames.first(SHOWN_FRAMES).map { |frame| "  #{shorten(frame)}" }].join("\n")

    # The message after the line to blame: the innermost one in +file+, or else the innermost of all.
    def located(file)
      return shorten(message) if @exception.is_a?(SyntaxError)

      frame = frames.find { |candidate| candidate.start_with?(utf8("#{file}:")) } || frames.first
      "#{shorten(frame&.slice(/\A.*?:\d+/) || utf8(file))}: #{@exception.is_a?(Error) ? headline : self}"
    end

    private

    def headline
      case @exception
      when Error then shorten(message)
      when SystemExit then (message == "exit") ? "exit was called, with status #{@exception.status}" : "abort was called: #{shorten(message)}"
      else "#{shorten(message)} (#{@exception.class})"
      end
    end

    def message
      text = @exception.message.to_s
      return utf8(text) if text.bytesize <= MESSAGE_BYTES

      half = MESSAGE_BYTES / 2
      "#{utf8(text.byteslice(0, half))} … #{utf8(text.byteslice(-half, half))}"
    end

    def frames = Array(@exception.backtrace).map { |frame| utf8(frame) }.reject { |frame| frame.start_with?(utf8("#{HOME}/"), "<internal:") }

    def shorten(text) = text.gsub(@prefix, "")

    def utf8(text) = text.dup.force_encoding(Encoding::UTF_8).scrub
  end
end
