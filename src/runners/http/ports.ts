import { once } from "node:events";
import { readlinkSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { ifReadable, namesIn, textOf } from "../../system/files.ts";
import { run, statOf } from "../../system/processes.ts";

/** A loopback port that was free a moment ago. Anyone may take it before a server does: see `listenerOn`. */
export async function freePort(): Promise<number> {
  const holder = createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  const { port } = holder.address() as AddressInfo;
  await once(holder.close(), "close");
  return port;
}

/** The origin at which `port` accepts connections, if it does. Nothing is sent. */
export async function originOf(port: number): Promise<string | undefined> {
  if (await accepts("127.0.0.1", port)) return `http://127.0.0.1:${port}`;
  // A server told to listen on "localhost" may choose this address alone.
  return (await accepts("::1", port)) ? `http://[::1]:${port}` : undefined;
}

async function accepts(host: string, port: number): Promise<boolean> {
  const socket = connect({ host, port });
  try {
    await once(socket, "connect", { signal: AbortSignal.timeout(1000) });
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

export type Listener = "ours" | "stranger" | "nobody";

/** Who listens on `port`. It is ours if every listening socket is held by the process `leader` or one it started. */
export async function listenerOn(port: number, leader: number): Promise<Listener> {
  const { listening, held } = process.platform === "linux" ? askProc(port, leader) : await askLsof(port, leader);
  if (listening.length === 0) return "nobody";
  return listening.every((socket) => held.includes(socket)) ? "ours" : "stranger";
}

interface Sockets {
  listening: string[];
  held: string[];
}

const TCP_LISTEN = "0A";

function askProc(port: number, leader: number): Sockets {
  const listening = ["tcp", "tcp6"]
    .flatMap((table) => textOf(`/proc/net/${table}`)?.split("\n") ?? [])
    .filter((line) => line.includes(` ${TCP_LISTEN} `))
    .map((line) => line.trim().split(/\s+/))
    .filter(([, local = "", , state]) => state === TCP_LISTEN && Number.parseInt(local.slice(-4), 16) === port)
    .map((fields) => `socket:[${fields[9]}]`);
  const held = familyOf(leader).flatMap((pid) =>
    namesIn(`/proc/${pid}/fd`).flatMap((fd) => ifReadable(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? []),
  );
  return { listening, held };
}

/** The members of a process group, and their descendants, which a supervisor may have put in other groups. */
export function familyOf(leader: number): number[] {
  const processes = namesIn("/proc")
    .filter((entry) => /^\d+$/.test(entry))
    .map((pid) => {
      const [, parent, group] = statOf(pid);
      return { pid: Number(pid), parent: Number(parent), group: Number(group) };
    });
  const family = new Set(processes.filter(({ group }) => group === leader).map(({ pid }) => pid));
  for (const member of family) {
    for (const { pid, parent } of processes) if (parent === member) family.add(pid);
  }
  return [...family];
}

async function askLsof(port: number, leader: number): Promise<Sockets> {
  const holders = async (...filter: string[]): Promise<string[]> => {
    const args = ["-t", "-a", `-iTCP:${port}`, "-sTCP:LISTEN", ...filter];
    const { stdout } = await run("lsof", args, { cwd: "/", env: { PATH: "/usr/sbin:/usr/bin" }, capture: true });
    return stdout.split("\n").filter(Boolean);
  };
  const [listening, held] = await Promise.all([holders(), holders("-g", String(leader))]);
  return { listening, held };
}
