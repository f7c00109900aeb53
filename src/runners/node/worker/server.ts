import { receive, send } from "./channel.ts";
import { describeError } from "./errors.ts";
import { readVitestSettings } from "./harnesses/vitest/settings.ts";
import { type Inspection, inspect } from "./inspect/answer.ts";
import { newlyLoaded } from "./loader/loaded.ts";
import type { Project, SampleRequest, Tuning } from "./protocol.ts";
import type { Session } from "./session.ts";
import type { Steps } from "./steps.ts";
import { tune } from "./timing/jit.ts";

type Request = { listLoaded?: boolean } & (
  | ({ op: "load" } & Project)
  | { op: "settings"; config: string | undefined }
  | { op: "list"; file: string }
  | { op: "open"; name: string; file: string; tuning?: Tuning }
  | ({ op: "sample" } & SampleRequest)
  | { op: "close" }
  | Inspection
);

/** Answers Duel's requests until it hangs up. */
export function* serve(session: Session): Steps {
  for (let request = receive() as Request | undefined; request; request = receive() as Request | undefined) {
    let answer: object;
    try {
      answer = yield* perform(request, session);
    } catch (error) {
      answer = { error: describeError(error), fault: "code" };
    }
    send(request.listLoaded ? { ...answer, loaded: newlyLoaded() } : answer);
  }
}

function* perform(request: Request, session: Session): Steps<object> {
  switch (request.op) {
    case "load":
      session.load(request);
      return { suite: null, failures: [] };
    case "settings":
      return { settings: yield readVitestSettings(request.config) };
    case "list":
      return yield* session.list(request.file);
    case "open":
      yield* session.open(request);
      // Done any earlier, it would only have V8 optimise the code that loads modules.
      if (request.tuning) tune(request.tuning);
      return {};
    case "sample":
      return yield* session.measure(request);
    case "trace":
    case "profile":
      return yield* inspect(request, session);
    case "close":
      yield* session.close();
      return {};
  }
}
