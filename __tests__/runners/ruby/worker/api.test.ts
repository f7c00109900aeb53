import { join } from "node:path";
import { expect, test } from "vitest";
import { execute, repository } from "../../../support/projects.ts";
import { onNewestRuby } from "../../../support/tools.js";
import { expectApiToPass, PASSED } from "./minitest.ts";

const library = join(repository, "src/runners/ruby/worker");

test("the Ruby API passes its tests on the newest Ruby, without a warning", () => expectApiToPass(onNewestRuby()));

test.each([
  ["the default Ruby", () => ({})],
  ["the newest Ruby", onNewestRuby],
])("the sample plugin passes its tests on %s", async (_, env) => {
  const args = ["-Ilib", `-I${library}`, "test/kv_test.rb"];
  expect((await execute("ruby", args, join(repository, "examples/plugin"), env())).output).toMatch(PASSED);
});

test("the signatures are valid, and name only methods that exist", async () => {
  const validated = await execute("rbs", ["-I", "sig", "validate"], repository, onNewestRuby());
  expect(validated).toMatchObject({ status: 0 });

  const script = `
    require "rbs"
    require "duel/testing"
    check = lambda do |declaration, scope|
      next 0 unless declaration.is_a?(RBS::AST::Declarations::Class) || declaration.is_a?(RBS::AST::Declarations::Module)
      owner = scope.const_get(declaration.name.name, false)
      declaration.members.sum do |member|
        next check.call(member, owner) unless member.respond_to?(:kind)
        member.kind == :singleton ? owner.method(member.name) : owner.instance_method(member.name)
        1
      end
    end
    p Dir["sig/**/*.rbs"].flat_map { |file| RBS::Parser.parse_signature(File.read(file)).last }.sum { check.call(it, Object) }`;
  const { output } = await execute("ruby", [`-I${library}`, "-e", script], repository, onNewestRuby());
  expect(Number(output), output).toBeGreaterThan(100);
});
