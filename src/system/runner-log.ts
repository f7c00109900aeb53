import { randomUUID } from "node:crypto";

/** Lines that users may have written, wrapped so that GitHub's runner takes none of them for a workflow command. */
export function withoutCommands(text: string): string {
  if (!/::|##\[/.test(text)) return text;
  const token = randomUUID();
  return `::stop-commands::${token}\n${text}\n::${token}::`;
}
