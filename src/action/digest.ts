import { createHash } from "node:crypto";

/** A short name for any JSON values, safe in a cache key or an HTML comment. */
export function digest(...values: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(values)).digest("hex").slice(0, 32);
}
