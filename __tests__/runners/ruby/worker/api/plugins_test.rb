# frozen_string_literal: true

require_relative "helper"

class PluginsTest < ApiTest
  PLUGIN = <<~RUBY
    module Duel::Twice
      Duel.plugin(:twice, self)
      def self.configure(config) = nil

      module DSL
        def duel_twice(name) = [1, 2].each { |index| define_one(name + index.to_s) }

        def log_setup = setup { |benchmark| LOG << benchmark.name }

        private def define_one(name) = duel(name) {}
      end
    end
  RUBY

  def plugin(name, *methods, &configure)
    owner = Module.new
    owner.define_singleton_method(:configure, &configure || proc { |_config| })
    owner.const_set(:DSL, Module.new { methods.each { |method| define_method(method) {} } })
    Duel.plugin(name, owner)
  end

  def test_configure_runs_once_per_configuration_and_its_value_is_kept
    calls = 0
    plugin(:counter) { |_config, step: 1, label: nil| calls += step }

    assert_equal [2, 2, 2], [config.use(:counter, step: 2, label: "a"), config.use(:counter), config.use("counter", step: 2)]
    assert_equal 3, Duel::Config.new.use(:counter)
  end

  def test_a_later_use_cannot_change_or_add_an_option
    plugin(:sized) { |_config, **| }
    config.use(:sized, size: 1)

    assert_misuse(/already in use with size: 1, so it cannot be given size: 2/) { config.use(:sized, size: 2) }
    assert_misuse(/cannot be given tcp: true/) { config.use(:sized, size: 1, tcp: true) }
  end

  def test_a_plugin_may_use_another
    plugin(:inner) { |_config| :inner }
    plugin(:outer) { |config| [config.use(:inner)] }

    assert_equal [:inner], config.use(:outer)
  end

  def test_misuses
    plugin(:strict) { |_config, size: 1| }

    assert_misuse(/no option sise:. It takes size:/) { config.use(:strict, sise: 1) }
    assert_misuse(/no plugin :absent/) { config.use(:absent) }
    assert_misuse(/not a plugin/) { config.use(:hooks) }
    assert_misuse(/a plugin's name/) { config.use("../x") }
  end

  def test_a_taken_name_is_refused_with_its_owner
    {first: :duel_thing, second: :duel_thing, core: :once, kernel: :open}.each { |name, method| plugin(name, method) }
    config.use(:first)

    assert_misuse(/duel_thing.*taken by the plugin :first/) { config.use(:second) }
    assert_misuse(/once.*taken by Duel::DSL/) { config.use(:core) }
    assert_misuse(/open.*taken by Kernel/) { config.use(:kernel) }
  end

  def test_what_a_dsl_method_defines_belongs_to_the_calling_file
    files = {
      ".duel.rb" => "Duel.config.use :twice", "lib/duel/twice.rb" => PLUGIN,
      "duel/a_duel.rb" => %(log_setup\nduel_twice "a"), "duel/b_duel.rb" => 'duel_twice "b"'
    }
    places = loaded(files) { |session| session.definitions.map { |definition| definition.values_at(:file, :line).join(":") } }

    assert_equal %w[duel/a_duel.rb:2 duel/a_duel.rb:2 duel/b_duel.rb:1 duel/b_duel.rb:1], places
    assert_equal %w[a1 a2], log_of(files)
  end

  def test_dsl_methods_come_only_with_use_and_then_no_helper_may_have_their_names
    files = {"lib/duel/twice.rb" => PLUGIN, ".duel.rb" => 'require "duel/twice"', "duel/a_duel.rb" => 'duel_twice "a"'}

    assert_match(/NoMethodError/, loaded(files, &:failures).first[:error])
    assert_misuse(/a helper cannot be named log_setup/) do
      loaded(files.merge(".duel.rb" => "Duel.config.use :twice", "duel/a_duel.rb" => "def log_setup = 1"))
    end
  end
end
