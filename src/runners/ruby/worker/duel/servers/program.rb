# frozen_string_literal: true

module Duel
  module Servers
    # A server's program: where packages put it, and what to say when none has.
    class Program
      HOMEBREW = "{/opt/homebrew,/usr/local,/home/linuxbrew/.linuxbrew}"

      # The daemons' folders are not on an ordinary user's PATH, and neither is Homebrew on a hosted runner.
      USUAL = ["/usr/local/sbin", "/usr/sbin", "/usr/bin", "#{HOMEBREW}/bin"].freeze

      def self.executable?(path) = File.file?(path) && File.executable?(path)

      # The first of +names+ that is in one of +folders+.
      def self.among(names, folders)
        folders.product(names).map { |folder, name| File.join(folder, name) }.find { |path| executable?(path) }
      end

      # +places+ are globs of further folders, in which the highest version wins.
      def initialize(names, apt:, brew:, places: [], option: :server)
        @names = names
        @advice = "Install it with `sudo apt-get install #{apt}` or `brew install #{brew}`, or say where it is with the plugin's #{option}: option"
        @places = places
      end

      # +given+ is the user's choice: a path from +root+, or a name to look for.
      def find(resource, given, root)
        found = if given&.include?("/")
          File.expand_path(given, root).then { |path| path if Program.executable?(path) }
        else
          Program.among(given ? [given] : @names, folders(resource))
        end
        found or resource.failed("#{given || @names.first} was not found. #{@advice}")
      end

      private

      def folders(resource)
        path = resource.env["PATH"].to_s.split(File::PATH_SEPARATOR).select { |folder| folder.start_with?("/") }
        path + (USUAL + @places).flat_map { |glob| Dir.glob(glob).sort_by { |folder| folder.scan(/\d+/).map(&:to_i) }.reverse }
      end
    end
  end
end
