import { CannotCompare } from "../../failure.ts";
import type { Loaded } from "./protocol.ts";
import type { Answer } from "./worker.ts";

/** @throws CannotCompare if the candidate did not load, as there is then nothing to judge. */
export function candidateLoaded<Body extends Loaded>(answer: Answer<Body>): Body {
  if (answer.state === "done") return answer.body;
  throw loadFailure(answer);
}

/** The error to report if it is the candidate that gave this answer. */
export function loadFailure(answer: Exclude<Answer<Loaded>, { state: "done" }>): CannotCompare {
  const isMisuse = answer.state === "failed" && answer.fault === "misuse";
  return new CannotCompare(isMisuse ? answer.error : `The candidate did not load. ${answer.error}`, "candidate");
}
