// The loops that call a benchmark. If V8 inlined a benchmark into its loop, it could drop the unused result or hoist the
// work out. So each loop first calls several other functions, after which V8 treats its call as one to anything.

export type Call = (this: unknown) => unknown;

const sink = { value: undefined as unknown, character: 0 };

/** Keeps a result alive. V8 joins a concatenated string only when it is first read, so that is made part of the call. */
export function consume(value: unknown): void {
  if (typeof value === "string" && value.length > 0) sink.character = value.charCodeAt(0);
  sink.value = value;
}

export function loop(call: Call, self: unknown, n: number): void {
  for (let count = 0; count < n; count++) consume(call.call(self));
}

export async function asyncLoop(call: Call, self: unknown, n: number): Promise<void> {
  for (let count = 0; count < n; count++) consume(await call.call(self));
}

const OTHERS: Call[] = [() => {}, () => "a", () => 0.5];

/** Enough calls for V8 to start recording what a loop calls. */
const NOTICED = 40;

export function primeLoop(): void {
  for (let count = 0; count < NOTICED; count++) for (const other of OTHERS) loop(other, undefined, 1);
}

export async function primeAsyncLoop(): Promise<void> {
  for (let count = 0; count < NOTICED; count++) for (const other of OTHERS) await asyncLoop(other, undefined, 1);
}
