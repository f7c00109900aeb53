# frozen_string_literal: true

module Duel
  class Config
    # The settings that are plain values.
    module Settings
      RULES = {
        benchmarks: Rule::TEXTS, watch: Rule::TEXTS, ignore: Rule::TEXTS, copy: Rule::TEXTS, release_tags: Rule::TEXTS,
        library: Rule::TEXT.or_nil, build: Rule::TEXT.or_nil, main_branch: Rule::TEXT.or_nil, accept_label: Rule::TEXT.or_nil,
        ruby: Rule.new(":version_file, a path or a lambda") { |value| value == :version_file || Rule.text?(value) || value.respond_to?(:call) }.or_nil,
        shared_bundle: Rule::FLAG, limit: Rule::LIMIT, notice: Rule::LIMIT, strict: Rule::FLAG,
        confidence: Rule.number("at least 0.5 and below 1, such as 0.99") { |value| value >= 0.5 && value < 1 },
        timeout: Rule::POSITIVE, time_limit: Rule::POSITIVE, warm: Rule::NOT_NEGATIVE,
        jobs: Rule.count(256).or_nil, processes: Rule.count(1000),
        comment: Rule.one_of(:changes, :failures, :results, :always, :never),
        fail_on: Rule.one_of(:every_run, :pull_requests, :never),
        push_base: Rule.one_of(:before, :last_passed)
      }.freeze

      # Only for .duel.rb to read. The engine is told what was set, and has the last word on the rest.
      DEFAULTS = {
        benchmarks: "duel/**/*_duel.rb", release_tags: "v*", limit: 1.05, notice: 1.02, strict: false, confidence: 0.99, timeout: 60,
        time_limit: 7200, warm: 10, processes: 1,
        comment: :changes, fail_on: :every_run, accept_label: "duel: accept", push_base: :before, shared_bundle: false
      }.freeze

      RULES.each do |name, rule|
        define_method(:"#{name}=") { |value| @settings[name] = rule.check(value, "c.#{name}") }
        define_method(name) { @settings.fetch(name) { DEFAULTS[name] } } unless %i[watch ignore copy library build].include?(name)
      end

      def watch = list(:watch, %w[lib ext])

      def ignore = list(:ignore, [])

      def copy = list(:copy, [])

      def library = @settings.fetch(:library) { gem_library }

      def build
        @settings.fetch(:build) { "bundle exec rake compile" if File.directory?("#{root}/ext") && File.file?("#{root}/Rakefile") }
      end

      # What was set, by name.
      def given = @settings

      private

      # The Array is kept, so that << changes the setting.
      def list(name, default)
        value = @settings.fetch(name, default)
        @settings[name] = value.is_a?(Array) ? value : [value]
      end

      # A gemspec is not run, as that takes RubyGems and often loads part of the library.
      def gem_library
        gemspec, another = Dir.glob("*.gemspec", base: root)
        return if gemspec.nil? || another

        name = File.binread("#{root}/#{gemspec}")[/^[^#\n]*\.name\s*=\s*["']([\w.-]+)["']/, 1]&.encode(Encoding::UTF_8) || File.basename(gemspec, ".gemspec")
        File.file?("#{root}/lib/#{name}.rb") ? name : name.tr("-", "/")
      end
    end
  end
end
