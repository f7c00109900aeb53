import * as core from "@actions/core";
import { CannotCompare } from "../../failure.ts";
import { renderComment } from "../../report/comment.ts";
import { stoppedResult } from "../../result/stopped.ts";
import { linksOf } from "./publish.ts";
import { Step } from "./step.ts";
import { writeComment } from "./sticky.ts";

const UNFINISHED = "The run was cancelled or crashed before it reached a verdict. Its log may say why.";

/** The post step of a run that never reported: an earlier run's comment must not stand for this commit. */
export async function retractUnfinished(): Promise<void> {
  if (core.getInput("comment").toLowerCase() === "never") return;
  const step = new Step();
  await writeComment(step, renderComment(stoppedResult(new CannotCompare(UNFINISHED)), linksOf(step.job)), "retract");
}
