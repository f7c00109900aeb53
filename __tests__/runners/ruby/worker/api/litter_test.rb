# frozen_string_literal: true

require_relative "helper"

class LitterTest < ApiTest
  APPLICATION = <<~RUBY
    require "pathname"
    require "duel/rails/litter"
    module ActiveSupport; def self.on_load(*) = nil; end
    Duel::Rails::Litter.watch(Struct.new(:called_from) { def find_root(_) = Dir.pwd }.new)
    File.write("events.csv", "more", mode: "a")
    File.rename("events.csv", "events.old")
    File.link("events.old", "events.link")
    File.write("page.part", "cached")
    File.rename("page.part", "page.html")
  RUBY

  def test_a_users_file_is_no_litter_when_it_is_added_to_and_renamed
    File.write("#{folder}/events.csv", "the user's")
    env = {"DUEL_RAILS_LITTER" => "#{folder}/tmp/duel/journal", "DUEL_RAILS_TRACELESS" => "1"}
    FileUtils.mkdir_p("#{folder}/tmp/duel")
    assert system(env, RbConfig.ruby, "-I#{Duel::HOME}", "-e", APPLICATION, chdir: folder)
    assert_equal ["+#{folder}/page.part", "+#{folder}/page.html"], File.read(env["DUEL_RAILS_LITTER"]).split("\0").grep(/\A\+/)
  end
end
