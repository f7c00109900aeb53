import { alwaysBlank } from "../../report/redact.ts";
import { variablesHolding } from "../token.ts";

export const TOKEN_VARIABLE = "DUEL_GITLAB_TOKEN";

let taken: string | undefined;

/**
 * The token that writes notes. The first call takes it out of this process's environment, so that no build, benchmark or
 * git filter inherits it. It is empty if there is none. The job's own token counts as none: it cannot write notes.
 */
export function takeToken(): string {
  taken ??= withdraw();
  return taken;
}

function withdraw(): string {
  const token = process.env[TOKEN_VARIABLE]?.trim() ?? "";
  delete process.env[TOKEN_VARIABLE];
  if (token === process.env.CI_JOB_TOKEN) return "";
  alwaysBlank(token);
  for (const name of variablesHolding(token, process.env)) delete process.env[name];
  return token;
}
