/**
 * Work that waits only if it must: `yield value` is `await value` for a promise, and gives any other value straight
 * back. A script may clean up right after a synchronous `run()`, so the worker has to be able to do all its work inside
 * that call. An async function would return too early.
 */
// biome-ignore lint/suspicious/noExplicitAny: Each `yield` gives back a value of another type.
export type Steps<Result = void> = Generator<unknown, Result, any>;

export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | null | undefined)?.then === "function";
}

/** Runs the steps, and returns a promise only if one of them had to wait. */
export function drive<Result>(steps: Steps<Result>, from = steps.next()): Result | Promise<Result> {
  let step = from;
  while (!step.done && !isPromise(step.value)) step = steps.next(step.value);
  if (step.done) return step.value;
  return Promise.resolve(step.value).then(
    (value) => drive(steps, steps.next(value)),
    (error) => drive(steps, steps.throw(error)),
  );
}
