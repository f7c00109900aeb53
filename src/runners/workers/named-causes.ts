import { join } from "node:path";
import { namedMethods } from "../../causes/methods.ts";
import { methodsAt } from "../../result/reach.ts";
import type { Cause } from "../../result/result.ts";
import { textOf } from "../../system/files.ts";

/** Makes the function that holds a cause's line the subject of its sentence. @param root The candidate's project. */
export function withFunctionName(cause: Cause, root: string): Cause {
  const [holder] = methodsAt([cause.line], namedMethods(cause.file, textOf(join(root, cause.file)) ?? ""));
  if (!holder) return cause;
  return {
    ...cause,
    text: cause.text.replace(/^(Takes|Allocates|Runs)/, (verb) => `\`${holder.name}\` ${verb.toLowerCase()}`),
  };
}
