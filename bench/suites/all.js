// A suite is a project with benchmarks. It has:
//   create()   a new repository that holds it on main
//   survey()   where its code can be edited, and which benchmarks run each such place: see gem.js
//   entry      a file that every worker loads
//   plants     with `targets`, its own ways to plant a slowdown, in place of those in changes.js
//   env        what its Ruby needs, if anything
import { gemSuite, published } from "./gem.js";
import { GO_SUITES } from "./go.js";
import { kitFiles } from "./kit.js";
import { NODE_SUITES } from "./node.js";
import { PYTHON_SUITES } from "./python.js";
import { railsSuite } from "./rails.js";

const BUILD = "cd ext/msgpack && ruby extconf.rb && make -j2 && cp msgpack.so ../../lib/msgpack/";
const LOAD = 'c.load { |root| $LOAD_PATH.unshift(File.join(root, "lib/concurrent-ruby")) }';

export const SUITES = {
  // The engine was tuned on this one, and on no other.
  kit: gemSuite("kit", { sources: kitFiles }),
  rack: gemSuite("rack", published("rack", "3.2.0", "3.2.9")),
  rexml: gemSuite("rexml", published("rexml", "3.3.9", "3.4.1")),
  crass: gemSuite("crass", published("crass", "1.0.2", "1.0.6")),
  liquid: gemSuite("liquid", published("liquid", "5.1.0", "5.4.0")),
  msgpack: gemSuite("msgpack", { ...published("msgpack", "1.7.2", "1.8.0"), config: `c.build = "${BUILD}"` }),
  concurrent: gemSuite("concurrent", {
    ...published("concurrent-ruby", "1.2.2", "1.3.4"),
    entry: "lib/concurrent-ruby/concurrent.rb",
    config: `c.build = nil; ${LOAD}`,
  }),
  rails: railsSuite("sqlite3"),
  "rails-postgresql": railsSuite("postgresql"),
  ...NODE_SUITES,
  ...GO_SUITES,
  ...PYTHON_SUITES,
};
