import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * Serves on loopback until the test ends, and returns the origin. `answer` gets each request with its whole body, and
 * returns `{status, headers, body}`; a body that is no Buffer is sent as JSON.
 */
export async function serve(answer) {
  const server = createServer(async (request, response) => {
    const { method } = request;
    // Node would keep only the first of two Authorization headers, which GitHub refuses.
    const headers = { ...request.headers, authorization: request.headersDistinct.authorization?.join(", ") };
    const url = new URL(request.url, `http://${headers.host}`);
    const reply = await answer({ method, url, headers, body: await buffer(request) });
    const json = !Buffer.isBuffer(reply.body);
    response.writeHead(reply.status ?? 200, { ...(json && { "content-type": "application/json" }), ...reply.headers });
    response.end(json ? JSON.stringify(reply.body) : reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}
