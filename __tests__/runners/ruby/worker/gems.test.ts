import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { RUBY_LIBRARY } from "../../../../src/system/installation.ts";
import { onNewestRuby } from "../../../support/tools.js";

const FORMS = [
  'require "rubygems/version"; Gem::Version.new("3")',
  'require "rubygems/requirement.rb"; Gem::Requirement.new("> 1")',
  'require "rubygems/package"; Gem::Package::TarReader',
  'require "rubygems.rb"; Gem.loaded_specs',
  'require File.join(RbConfig::CONFIG["rubylibdir"], "did_you_mean/spell_checker"); DidYouMean::SpellChecker',
  'Kernel.require "rubygems/specification"; Gem::Specification.new',
  'Kernel.require "bundler"; Bundler::VERSION',
  'Object.autoload(:Shop, "rubygems/version"); Object.const_get(:Shop) rescue Gem::Version.new(1)',
  'defined?(Gem) && defined?(Gem::Version) or raise "no Gem"',
  "module Gem; Version.new(1); end",
  'gem "json"; require "json"',
  'DidYouMean::SpellChecker.new(dictionary: ["a"]); ErrorHighlight.formatter',
  'require "did_you_mean/levenshtein"; DidYouMean.formatter',
  "Monitor.new; Class.new { include MonitorMixin }; RbConfig.ruby; CROSS_COMPILING",
  'module Kernel; alias_method :hooked, :require; def require(path) = hooked(path); end; require "rubygems/version"',
  'class << Kernel; alias_method :hooked, :require; def require(path) = hooked(path); end; Kernel.require "rubygems/version"',
];

describe.each([
  ["the system's Ruby", {}],
  ["the newest Ruby", onNewestRuby()],
])("on %s, started without RubyGems", (_, env) => {
  test.each(FORMS)("%s works, with a bundle and without", (form) => {
    for (const bundle of ["nil", "[]"]) {
      const install = `require "duel/worker/gems"; Duel::Worker::Gems.install(${bundle})`;
      const flags = ["--disable-gems", "-I", RUBY_LIBRARY, "-e", install, "-e", form];
      const { status, stderr } = spawnSync("ruby", flags, { env: { ...process.env, ...env }, encoding: "utf8" });
      expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    }
  });
});
