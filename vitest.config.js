import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

// A unit test is quick, and needs only Node, git and the Ruby on PATH. An integration test may use all that .ci/install
// installs. Tests in these folders are integration tests, and all others are unit tests. To go against its folder, a file
// is named *.unit.test.ts or *.integration.test.ts.
const INTEGRATION_FOLDERS = "trees|build|runners|run|e2e";

/** The end-to-end files take longest. They start first, so that the run does not end with one of them alone. */
class EndToEndFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => (moduleId.includes("/__tests__/e2e/") && !moduleId.includes(".unit.") ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

// Rails and other tools act differently where CI is set, and a test must not pass on one machine only.
process.env.CI = "true";
// In a GitLab job, the command would take some tests' runs for that job's own.
delete process.env.GITLAB_CI;

const shared = {
  // These only end a test that hangs: no test depends on how fast the machine is.
  testTimeout: 900_000,
  hookTimeout: 900_000,
  maxWorkers: 2,
  restoreMocks: true,
  unstubEnvs: true,
};

export default defineConfig({
  test: {
    globalSetup: "__tests__/support/bundle.ts",
    sequence: { sequencer: EndToEndFirst },
    projects: [
      {
        test: {
          ...shared,
          name: "unit",
          benchmark: { include: ["__benchmarks__/*.bench.ts"] },
          include: [`__tests__/!(${INTEGRATION_FOLDERS})/**/*.test.ts`, "__tests__/**/*.unit.test.ts"],
          exclude: ["**/*.integration.test.ts"],
          env: { TEST_PROJECT: "unit" },
          // Files share a process, so that the source is loaded and compiled once.
          isolate: false,
        },
      },
      {
        test: {
          ...shared,
          name: "integration",
          benchmark: { include: [] },
          include: [`__tests__/@(${INTEGRATION_FOLDERS})/**/*.test.ts`, "__tests__/**/*.integration.test.ts"],
          exclude: ["**/*.unit.test.ts"],
        },
      },
    ],
  },
});
