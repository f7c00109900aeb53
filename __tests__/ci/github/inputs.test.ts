import { afterEach, expect, test, vi } from "vitest";
import { readInputs } from "../../../src/ci/github/inputs.ts";
import { scratch, write } from "../../support/projects.ts";

afterEach(() => vi.unstubAllEnvs());

function given(inputs) {
  for (const [name, value] of Object.entries(inputs)) vi.stubEnv(`INPUT_${name.toUpperCase()}`, value);
  return readInputs();
}

test("reads every input", () => {
  const project = write(scratch(), { "other.rb": "" });
  const plain = { base: "v1", ruby: "3.4", build: "make", gemfile: "gems.rb", comment: "always" };
  const numbers = { limit: 1.05, confidence: 0.9, timeout: 5, jobs: 3, warm: 2 };
  const inputs = given({
    ...plain,
    ...numbers,
    ...{ "working-directory": project, config: "other.rb", force: "True", filter: "^a", shard: "2/4" },
    ...{ "time-limit": "60", "fail-on": "pull-requests", "accept-label": "slow", cache: "FALSE" },
    ...{
      scripts: "a/*.rb\r\n\r\nb/*.rb",
      watch: "app",
      commands: "a=X=1 b\nc = d\n",
      "cache-paths": "target\r\n \r\nout",
    },
  });

  expect(inputs).toEqual({
    options: {
      ...plain,
      ...numbers,
      ...{ project, config: `${project}/other.rb`, force: true, filter: /^a/, shard: { index: 2, count: 4 } },
      ...{ timeLimit: 60, failOn: "pull-requests", acceptLabel: "slow", scripts: ["a/*.rb", "b/*.rb"], watch: ["app"] },
      commands: [
        { name: "a", command: "X=1 b" },
        { name: "c", command: "d" },
      ],
    },
    ...{ cache: false, cachePaths: ["target", "out"], html: true, results: [] },
  });
});

test.each([
  ["working-directory", "no/such/folder"],
  ["commands", "no name"],
  ["cache", "maybe"],
  ["cache-paths", "~/.cargo"],
  ["cache-paths", "/var/cache"],
  ["comment", "sometimes"],
  ["shard", "5/4"],
])("names %s when it is %j", (name, value) => {
  expect(() => given({ [name]: value })).toThrow(`The \`${name}\` input must be`);
});
