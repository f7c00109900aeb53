# frozen_string_literal: true

require_relative "helper"
require "duel/rails/litter"

class LitterTest < ApiTest
  APPLICATION = <<~RUBY
    require "fileutils"
    require "pathname"
    require "duel/rails/litter"
    module ActiveSupport; def self.on_load(*) = nil; end
    Duel::Rails::Litter.watch(Struct.new(:called_from) { def find_root(_) = Dir.pwd }.new)
  RUBY

  Version = Struct.new(:root, :stop) do
    def path(name) = "#{root}/tmp/duel/#{name}"

    def at_stop(&block) = self.stop = block

    def run(*) = ""
  end

  # The names of the files that are left after a run in which the application does +work+.
  def left_after(work)
    root = Dir.mktmpdir(nil, folder)
    FileUtils.mkdir_p("#{root}/tmp/duel")
    users = %w[a.csv tmp/b.csv].map { |name| "#{root}/#{name}".tap { |path| File.write(path, "the user's") } }
    File.utime(0, 0, *users)
    version = Version.new(root)
    env = Duel::Rails::Litter.provide(version).merge("DUEL_RAILS_TRACELESS" => "1")
    assert system(env, RbConfig.ruby, "--disable-gems", "-I#{Duel::HOME}", "-e", APPLICATION + work, chdir: root)
    version.stop.call
    Dir.children(root).sort - ["tmp"]
  end

  def test_what_the_application_made_is_removed_while_the_users_files_are_whole
    assert_equal %w[a.csv], left_after(<<~RUBY)
      FileUtils.cp("a.csv", "copy")
      File.write("a.csv", File.read("a.csv"))
      File.write("tmp/b.csv", "more", mode: "a")
      File.write("page.part", "cached")
      File.rename("page.part", "page.html")
      File.write("page.html", "again")
    RUBY
  end

  def test_the_only_copy_of_a_users_file_is_kept
    [
      'FileUtils.cp("a.csv", "copy"); File.delete("a.csv")',
      'FileUtils.cp("a.csv", "copy"); system("rm", "a.csv")',
      'FileUtils.cp("tmp/b.csv", "copy"); FileUtils.rm("tmp/b.csv")',
      'text = File.read("a.csv"); Pathname("a.csv").unlink; File.write("copy", text.reverse)',
      'File.write("copy", File.read("a.csv")); File.open("a.csv", "w") {}',
      'File.write("copy", File.read("a.csv")); File.write("new", ""); File.rename("new", "a.csv")',
      'File.write("copy", ""); File.write("a.csv", "more", mode: "a"); File.rename("a.csv", "copy")'
    ].each { |work| assert_includes left_after(work), "copy", work }
  end
end
