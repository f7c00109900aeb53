import { join } from "node:path";
import { execute, median, repository } from "../support.js";

// Prints the milliseconds that it takes to prepare and stop the servers of one round, many times over.
const FRESH_SERVERS = `
  require "duel/testing"
  config = Duel::Config.new.read(".duel.rb")
  site = Duel::Resource::Site.new(cache: File.expand_path("tmp/duel/cached"), timeout: 60)
  version = Duel::Resource::Preparation.new(site, config.preparations(:version), name: "candidate", root: Dir.pwd, ruby: "ruby", env: ENV.to_h).run
  7.times do
    began = Process.clock_gettime(Process::CLOCK_MONOTONIC, :float_millisecond)
    Array.new(2) { version.for_worker("candidate-1", config.preparations(:worker)).run }.each(&:stop)
    puts Process.clock_gettime(Process::CLOCK_MONOTONIC, :float_millisecond) - began
  end
  version.stop
  site.close`;

/** The milliseconds that the `prepare(:worker)` blocks of the project in `dir` add to a round. */
export async function freshRound(dir, env) {
  const { status, stdout, output } = await execute(
    "ruby",
    [`-I${join(repository, "src/runners/ruby/worker")}`, "-e", FRESH_SERVERS],
    dir,
    env,
  );
  if (status !== 0) throw new Error(output);
  return median(stdout.trim().split("\n").map(Number));
}

export const timingsOf = ({ result }) => result.benchmarks.flatMap(({ timed }) => Object.values(timed));
