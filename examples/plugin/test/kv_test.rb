# frozen_string_literal: true

# From the plugin's folder: ruby -Ilib -I"$(duel ruby-path)" test/kv_test.rb

require "minitest/autorun"
require "duel/testing"
require "duel/kv"

class KVTest < Minitest::Test
  PROJECT = File.expand_path("..", __dir__)

  def setup
    @config = Duel::Config.new
    @client = @config.use(:kv)
  end

  def measure(**options, &block) = Duel::Testing.prepare(@config) { Duel::Testing.measure(@config, **options, &block) }

  def test_counts_commands_and_names_them
    totals = measure(n: 2) { 4.times { @client.value.call("GET", "a") } }

    assert_equal({"kv_commands" => 4}, totals)
    assert_equal "2× GET", totals.details["kv_commands"]
  end

  def test_leaves_out_what_a_hook_sends
    @config.around_iteration do |iteration|
      iteration.call
      @client.value.call("FLUSH")
    end

    assert_equal 20, measure(n: 20) { @client.value.call("SET", "a", 1) }["kv_commands"]
  end

  def test_resets_only_outside_the_measuring
    assert_equal 0, measure { |context| context.untimed { Duel::KV.reset("a" => 1) } }["kv_commands"]
    assert_raises(Duel::Error) { measure { Duel::KV.reset } }
  end

  def test_catches_a_command_for_each_key
    files = %w[.duel.rb duel/prices_duel.rb lib/prices.rb].to_h { |name| [name, File.read(File.join(PROJECT, name))] }
    slower = files["lib/prices.rb"].sub('ask("MGET", *skus)', 'skus.flat_map { |sku| ask("GET", sku) }')
    comparison = Dir.mktmpdir do |dir|
      base = Duel::Testing.project("#{dir}/old", files)
      Duel::Testing.compare(base, Duel::Testing.project("#{dir}/new", files.merge("lib/prices.rb" => slower)))
    end

    refute_predicate comparison, :passed?
    assert_includes comparison["prices: total"].regressed, "kv_commands"
    assert_equal({"baseline" => "1× MGET", "candidate" => "3× GET"}, comparison["prices: total"].details["kv_commands"])
    assert_includes comparison.output, "3× GET"
  end
end
