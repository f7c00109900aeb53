# frozen_string_literal: true

module Duel
  module Worker
    # Each side's copy of a native extension stays in the same physical memory for a whole run, and an unlucky place
    # makes identical machine code 5% slower in every round. A worker therefore moves it to pages of its own, which
    # turns that bias into noise. Linux only.
    module Extensions
      PAGE = 4096
      READ_ONLY = /\A(\h+)-(\h+) r-[x-]p \S+ \S+ \d+ +(\/.+\.so)$/

      # Ruby's own extensions are the same pages on both sides.
      SHARED = $LOAD_PATH.drop(1).map { |folder| "#{folder}/".b }.freeze

      # Moves those of +files+ that are extensions.
      def self.move(files)
        own = files.select { |file| file.end_with?(".so") && file.start_with?("/") && !file.b.start_with?(*SHARED) }
        return if own.empty?

        paths = own.map { |file| File.realpath(file).b }
        File.open("/proc/self/mem", "r+b") do |memory|
          File.binread("/proc/self/maps").each_line do |line|
            from, to, path = READ_ONLY.match(line)&.captures
            copy(memory, from.hex...to.hex) if paths.include?(path)
          end
        end
      rescue SystemCallError
        # There is no /proc, or the kernel forbids such writes.
      end

      # A write to a private mapping makes the kernel copy the page.
      def self.copy(memory, addresses)
        addresses.step(PAGE) { |address| memory.pwrite(memory.pread(1, address), address) }
      end
      private_class_method :copy
    end
  end
end
