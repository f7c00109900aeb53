import type { Session } from "node:inspector";

let session: Session | undefined;

/** Sends a command of the DevTools protocol to this process's V8, which answers before the call returns. */
export function post<Answer = object>(method: string, parameters: object = {}): Answer {
  if (!session) {
    // A worker that is timed should not pay for loading this.
    session = new (require("node:inspector") as typeof import("node:inspector")).Session();
    session.connect();
  }
  let reply: { error: Error | null; answer?: object } | undefined;
  session.post(method, parameters, (error, answer) => {
    reply = { error, answer };
  });
  if (!reply || reply.error) throw reply?.error ?? new Error(`V8 did not answer ${method}.`);
  return reply.answer as Answer;
}
