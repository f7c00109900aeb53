import { rootCertificates } from "node:tls";
import { type Dispatcher, EnvHttpProxyAgent, interceptors, request } from "undici";
import * as z from "zod";
import { ifReadable, textOf } from "../../system/files.ts";
import { clip } from "../../text/plain.ts";

const RETRIES = 2;
const SECONDS_TO_ANSWER = 15;
/** This leaves time for the retries, and for the minute that a rate limit lasts. */
const SECONDS_IN_ALL = 90;
const LONGEST_COMPLAINT = 300;

const complaint = z.object({ message: z.string().optional(), error: z.string().optional() });

type Query = Record<string, string>;

/** GitLab's REST API. It follows no redirect, so the token goes to no other address. A POST is never sent twice. */
export class Api {
  private readonly dispatcher: Dispatcher;

  /** @param authorities A file of certificates to trust as well, as a self-managed server may need. */
  constructor(
    private readonly url: string,
    private readonly headers: Record<string, string>,
    authorities?: string,
  ) {
    const own = authorities && textOf(authorities);
    const tls = own ? { ca: [...rootCertificates, own] } : {};
    const agent = new EnvHttpProxyAgent({ connect: tls, requestTls: tls, headersTimeout: SECONDS_TO_ANSWER * 1000 });
    this.dispatcher = agent.compose(interceptors.retry({ maxRetries: RETRIES, throwOnError: false }));
  }

  /** @throws An error with the HTTP `status`, if the server refuses or fails. */
  async call(method: "GET" | "POST" | "PUT" | "DELETE", path: string, data?: object): Promise<unknown> {
    return (await this.send(method, path, undefined, data)).answer;
  }

  /** The items of all pages. A page may be short and yet not the last, as GitLab drops hidden notes after paging. */
  async list(path: string, query: Query = {}): Promise<unknown[]> {
    const items: unknown[] = [];
    for (let page = 1; ; page++) {
      const { answer, nextPage } = await this.send("GET", path, { ...query, per_page: "100", page: String(page) });
      items.push(...z.array(z.unknown()).parse(answer));
      if (!(nextPage > page)) return items;
    }
  }

  private async send(
    method: Dispatcher.HttpMethod,
    path: string,
    query?: Query,
    data?: object,
  ): Promise<{ answer: unknown; nextPage: number }> {
    const { statusCode, headers, body } = await request(this.url + path, {
      method,
      query,
      headers: { ...this.headers, ...(data && { "content-type": "application/json" }) },
      body: data && JSON.stringify(data),
      dispatcher: this.dispatcher,
      signal: AbortSignal.timeout(SECONDS_IN_ALL * 1000),
    });
    const text = await body.text();
    const answer = ifReadable((): unknown => JSON.parse(text));
    if (statusCode >= 300) {
      const { message, error } = complaint.safeParse(answer).data ?? {};
      const reason = clip(message ?? error ?? "no reason given", LONGEST_COMPLAINT);
      throw Object.assign(new Error(`GitLab answered with status ${statusCode} (${reason}).`), { status: statusCode });
    }
    if (answer === undefined && statusCode !== 204) throw new Error("GitLab's answer was not JSON.");
    return { answer, nextPage: Number(headers["x-next-page"]) };
  }
}
