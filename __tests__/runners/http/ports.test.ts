import { describe, expect, onTestFinished, test, vi } from "vitest";
import { freePort, listenerOn, originOf } from "../../../src/runners/http/ports.ts";
import { start } from "../../../src/system/processes.ts";

function running(command) {
  const { child, kill } = start("/bin/sh", ["-c", command], { cwd: "/", env: { PATH: process.env.PATH } });
  onTestFinished(() => kill());
  return child.pid;
}

describe.each(["linux", "darwin"])("with the tools of %s", (platform) => {
  test("a listener belongs to the command that started it, and to no other", async () => {
    const port = await freePort();
    const idle = running("sleep 600");
    const spy = vi.spyOn(process, "platform", "get").mockReturnValue(platform);
    onTestFinished(() => spy.mockRestore());
    expect(await listenerOn(port, idle)).toBe("nobody");

    const owner = running(`node -e 'net.createServer().listen(${port}, "127.0.0.1")' & wait`);
    await vi.waitFor(async () => expect(await originOf(port)).toBe(`http://127.0.0.1:${port}`), 60_000);
    expect([await listenerOn(port, owner), await listenerOn(port, idle)]).toEqual(["ours", "stranger"]);
  });
});
