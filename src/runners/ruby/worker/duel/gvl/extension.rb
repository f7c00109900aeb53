# frozen_string_literal: true

module Duel
  module GVL
    # Compiles waits.c for a version's Ruby.
    module Extension
      SOURCE = File.expand_path("waits.c", __dir__)
      DESCRIBE = 'puts RUBY_ENGINE, RUBY_VERSION, RbConfig::CONFIG["DLEXT"], RUBY_DESCRIPTION'

      class << self
        # Returns the compiled file's path. If this Ruby has no thread events, the path is empty and the report gets a
        # warning.
        def build(version)
          engine, number, ending, description = version.run({"RUBYOPT" => nil}, version.ruby, "--disable-gems", "-rrbconfig", "-e", DESCRIBE).lines(chomp: true).last(4)
          if engine != "ruby" || (number.split(".").map(&:to_i) <=> [3, 2]).negative?
            version.warning("gvl_wait was not measured: the :gvl plugin needs CRuby 3.2 or later, and this is #{engine} #{number}.")
            return ""
          end
          source = File.read(SOURCE)
          "#{version.cached(["gvl", source, version.ruby, description]) { |folder| compile(version, source, folder) }}/duel_gvl.#{ending}"
        end

        private

        def compile(version, source, folder)
          File.write("#{folder}/waits.c", source)
          version.run({"RUBYOPT" => nil}, version.ruby, "-rmkmf", "-e", 'create_makefile("duel_gvl")', chdir: folder)
          version.run("make", chdir: folder)
        rescue Failed => error
          raise Failed, "the :gvl plugin could not compile its extension. It needs make, a C compiler and Ruby's headers " \
            "(on Debian and Ubuntu: build-essential and ruby-dev).\n#{error.message}"
        end
      end
    end
  end
end
