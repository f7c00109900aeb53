# frozen_string_literal: true

require_relative "ips"

module Duel
  module Benchmark
    # One script, run as <tt>ruby SCRIPT</tt> would run it, except that Duel measures its reports.
    class Script
      # A label with a release's number or an object's address would name different benchmarks on the two sides.
      UNSTEADY = {/(?<![\d.])\d+\.\d+\.\d+(?:[.-](?:pre|rc|alpha|beta|dev)[.\w]*)?(?![.\d])/ => "x.y.z", /(?<=:)0x\h{8,}/ => "0x…"}.freeze

      def initialize(path, name, dsl, pause)
        @path = path
        @name = name
        @dsl = dsl
        @pause = pause
        @reports = []
        @names = Names.new
      end

      def run
        IPS.install(self)
        source = File.binread(@path)
        become_program(source)
        spare_bundler if ENV["BUNDLE_GEMFILE"] && !source.match?(/BUNDLE_GEMFILE["']\]\s*=/)
        @headings = Headings.new(source).tap(&:listen)
        Kernel.load(@path)
      rescue SystemExit, RuntimeError => error
        return if error.is_a?(SystemExit) && error.success?

        raise unless objection?(error)
      ensure
        @headings&.stop
      end

      # Handles one Benchmark.ips block. Each report is called once, because later code in the script may rely on its
      # effects.
      def ips(job)
        heading = @headings.take(first: @reports.empty?)
        yield job
        @reports << Report.new(job.list)
        job.list.each do |entry|
          define(name_of(heading, entry.label), entry)
          @pause.call
          entry.try(1)
        end
        @headings.listen
        @reports.last
      end

      private

      # The benchmark's line is that of its report, and not of the block that holds it.
      def define(name, entry)
        @dsl.duel(name, &entry.work)
        DSL::Catalog.current[name].line = entry.place.lineno if entry.place.path == @path
      end

      # A script that has read its own rough figures may raise because it dislikes them. That is ignored, since Duel
      # gives the verdict. An error from the library is a real failure, because the script's later blocks did not run.
      def objection?(error) = @reports.any?(&:read?) && error.backtrace_locations&.first&.path == @path

      def name_of(heading, label)
        label = UNSTEADY.reduce(Names.tidy(label)) { |text, (pattern, steady)| text.gsub(pattern, steady) }
        number = " ##{@reports.size}" if @reports.size > 1 && !heading
        @names.take(["#{@name}#{number}", *heading, label].reject(&:empty?).join(": "))
      end

      # Keeps the script from running Bundler. The gems are already on the load path, and Bundler would take longer than
      # a round.
      def spare_bundler
        $LOADED_FEATURES << "bundler/setup.rb"
        Object.autoload(:Bundler, "bundler")
      end

      # Assigning to $0 itself would overwrite the process's title and environment.
      def become_program(source)
        TOPLEVEL_BINDING.eval("alias $0 $duel_script; alias $PROGRAM_NAME $duel_script; proc { |path| $0 = path }").call(@path)
        ARGV.clear
        ending = source.match(/^__END__\r?(\n|\z)/) or return
        Object.const_set(:DATA, File.open(@path).tap { |file| file.seek(ending.end(0)) })
      end
    end
  end
end
