import { Client, type Dispatcher } from "undici";
import type { DefinitionOf } from "../engine/definition.ts";
import { messageOf } from "../failure.ts";
import { within } from "../system/processes.ts";
import { LoadFailure, type Server } from "./server.ts";
import { type Trial, Window } from "./window.ts";

export type Load = DefinitionOf<"load">;

/**
 * Keeps `load.concurrency` requests in flight on new connections, and times `requests` of them. The clock starts when
 * there has been one answer for each connection, and stops while all are still in use: connecting, and the tail in
 * which the server has less and less to do, are not the throughput of a loaded server. Throws a LoadFailure at the
 * first request that fails.
 */
export async function runTrial(server: Server, load: Load, requests: number, timeout: number): Promise<Trial> {
  const line = `${load.method} ${load.path}`;
  // To a server that is also a proxy, a whole URL would be an order to pass the load on.
  if (!load.path.startsWith("/")) {
    throw new LoadFailure(`The path in "${line}" must begin with "/": Duel sends load only to its own servers.`);
  }
  const { origin } = server;
  if (!origin) throw await server.failure(`${line} could not be sent.`, "lost");

  const began = performance.now();
  const window = new Window(load.concurrency, requests);
  // A Client keeps to one connection to one origin: it follows no redirect and knows of no proxy.
  const clients = Array.from(
    { length: load.concurrency },
    () => new Client(origin, { headersTimeout: 0, bodyTimeout: 0 }),
  );
  const request = requestOf(load);
  const lanes = clients.map((client) => drive(client, request, load.statuses, window));
  if (!(await within(timeout, Promise.all(lanes)))) {
    window.fail({ text: `was not answered within ${timeout} s. If it needs longer, raise --timeout`, answered: false });
  }
  await Promise.all(clients.map((client) => client.destroy()));
  const { problem } = window;
  if (problem) throw await server.failure(`${line} ${problem.text}.`, problem.answered ? "failed" : "lost");
  return { ...window.result(), elapsed: performance.now() - began };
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

/** Sends one request after another until the window closes. */
function drive(
  client: Client,
  request: Dispatcher.DispatchOptions,
  statuses: Load["statuses"],
  window: Window,
): Promise<void> {
  return new Promise((resolve) => {
    let sent = 0;
    const next = (): void => {
      sent = performance.now();
      if (window.open) client.dispatch(request, handler);
      // At once, as some servers keep a thread waiting on an idle connection while other requests queue.
      else client.close(() => resolve());
    };
    // These callbacks, unlike undici's newer ones, leave the headers unparsed.
    const handler: Dispatcher.DispatchHandler = {
      onConnect() {},
      onHeaders(status) {
        if (status >= 200 && !statuses.some(([low, high]) => status >= low && status <= high)) {
          const good = statuses.map(([low, high]) => (low === high ? low : `${low}..${high}`)).join(", ");
          window.fail({ text: `was answered with status ${status}, and \`status:\` allows ${good}`, answered: true });
        }
        return true;
      },
      onData: () => true,
      onComplete() {
        window.answered(sent);
        next();
      },
      onError(error) {
        window.fail({ text: `failed: ${messageOf(error)}`, answered: false });
        resolve();
      },
    };
    next();
  });
}
