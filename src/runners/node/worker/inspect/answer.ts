import type { Step } from "../../../workers/reach/protocol.ts";
import type { Session } from "../session.ts";
import type { Steps } from "../steps.ts";
import { type ProfileRequest, profile } from "./profile.ts";
import { type FollowedModule, Reach } from "./reach.ts";

export type Inspection = { op: "trace"; request: Step } | { op: "profile"; request: ProfileRequest };

let reach: Reach | undefined;

/** Answers the requests that need V8's inspector. */
export function* inspect({ op, request }: Inspection, session: Session): Steps<object> {
  if (op === "profile") return { profile: yield* profile(request, session) };
  if (request.step === "follow") reach = new Reach(request.files as FollowedModule[]);
  return request.step === "follow" || !reach ? {} : yield* reach.answer(request, session);
}
