import { expect, test } from "vitest";
import { gitAccess } from "../../src/ci/git-access.ts";
import { openGit } from "../../src/trees/git.ts";
import { serve } from "../support/github/loopback.ts";
import { project } from "../support/projects.ts";

test("git gives up on a server that has stalled", async () => {
  const server = await serve(() => new Promise(() => {}));
  const dir = project({});
  const { env } = await gitAccess({ job: { server }, gitAuthorization: () => undefined }, dir);
  expect(await openGit(dir, env).ask("config", "http.lowSpeedTime")).toBe("120");
  const impatient = openGit(dir, { ...env, GIT_HTTP_LOW_SPEED_TIME: "1" });
  await expect(impatient.run("fetch", `${server}/acme/shop`)).rejects.toThrow(/too slow/i);
});
