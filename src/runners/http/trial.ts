import { setTimeout as sleep } from "node:timers/promises";
import { Client, type Dispatcher } from "undici";
import { messageOf } from "../../failure.ts";
import { within } from "../../system/processes.ts";
import type { DefinitionOf } from "../definition.ts";
import { LoadFailure, type Server } from "./server.ts";
import { type Trial, Window } from "./window.ts";

export type Load = DefinitionOf<"load">;

/** What a proxy answers until the app behind it is up, and an app until it is ready. */
const NOT_READY = [502, 503];
const RETRY_MS = 50;

/** Times `requests` under load. Throws a LoadFailure at the first request that fails, once the server is ready. */
export async function runTrial(server: Server, load: Load, requests: number, timeout: number): Promise<Trial> {
  const line = `${load.method} ${load.path}`;
  // To a server that is also a proxy, a whole URL would be an order to pass the load on.
  if (!load.path.startsWith("/")) {
    throw new LoadFailure(`The path in "${line}" must begin with "/": Duel sends load only to its own servers.`);
  }
  for (const deadline = performance.now() + timeout * 1000; server.origin; await sleep(RETRY_MS)) {
    const began = performance.now();
    const window = await loadOnce(server.origin, load, requests, timeout);
    const { problem } = window;
    server.ready ||= !problem;
    if (!problem) return { ...window.result(), elapsed: performance.now() - began };
    if (server.ready || !NOT_READY.includes(problem.status ?? 0) || performance.now() > deadline) {
      throw await server.failure(`${line} ${problem.text}.`, problem.status ? "failed" : "lost");
    }
  }
  throw await server.failure(`${line} could not be sent.`, "lost");
}

/**
 * Keeps `load.concurrency` requests in flight on new connections. The clock starts when there has been one answer for
 * each connection, and stops while all are still in use: connecting, and the tail in which the server has less and
 * less to do, are not the throughput of a loaded server.
 */
async function loadOnce(origin: string, load: Load, requests: number, timeout: number): Promise<Window> {
  const window = new Window(load.concurrency, requests);
  // A Client keeps to one connection to one origin: it follows no redirect and knows of no proxy.
  const clients = Array.from(
    { length: load.concurrency },
    () => new Client(origin, { headersTimeout: 0, bodyTimeout: 0 }),
  );
  const request = requestOf(load);
  const done = Promise.all(clients.map((client) => drive(client, request, load.statuses, window)));
  for (let seen = 0; !(await within(timeout, done)); seen = window.answers) {
    if (window.answers > seen) continue;
    window.fail({ text: `was not answered within ${timeout} s. If it needs longer, raise --timeout` });
    break;
  }
  await Promise.all(clients.map((client) => client.destroy()));
  return window;
}

function requestOf({ method, path, headers, body }: Load): Dispatcher.DispatchOptions {
  const encoded = path.replace(/[^!-~]+/g, encodeURI);
  // Left to itself, undici closes the connection after a HEAD, or a GET with a body.
  return {
    method,
    path: encoded,
    headers: Object.entries(headers).flat(),
    body: body === null ? null : Buffer.from(body),
    reset: false,
  };
}

/** @param headers Names and values in turn. */
function redirectIn(status: number, headers: Buffer[]): string | null {
  const name = headers.findIndex((text, index) => index % 2 === 0 && /^location$/i.test(String(text)));
  return status >= 300 && status < 400 && name >= 0 ? String(headers[name + 1]) : null;
}

/** Sends one request after another until the window closes. */
function drive(
  client: Client,
  request: Dispatcher.DispatchOptions,
  statuses: Load["statuses"],
  window: Window,
): Promise<void> {
  return new Promise((resolve) => {
    let sent = 0;
    /** Set while the window's first answer arrives on this connection. */
    let first: Window["response"];
    const next = (): void => {
      sent = performance.now();
      if (window.open) client.dispatch(request, handler);
      // At once, as some servers keep a thread waiting on an idle connection while other requests queue.
      else client.close(() => resolve());
    };
    // These callbacks, unlike undici's newer ones, leave the headers unparsed.
    const handler: Dispatcher.DispatchHandler = {
      onConnect() {},
      onHeaders(status, headers) {
        if (status < 200) return true;
        first = window.response ? null : { status, redirect: redirectIn(status, headers), bytes: 0 };
        window.response ??= first;
        if (!statuses.some(([low, high]) => status >= low && status <= high)) {
          const good = statuses.map(([low, high]) => (low === high ? low : `${low}..${high}`)).join(", ");
          window.fail({ text: `was answered with status ${status}, and \`status:\` allows ${good}`, status });
        }
        return true;
      },
      onData(chunk) {
        if (first) first.bytes += chunk.length;
        return true;
      },
      onComplete() {
        window.answered(sent);
        next();
      },
      onError(error) {
        window.fail({ text: `failed: ${messageOf(error)}` });
        resolve();
      },
    };
    next();
  });
}
