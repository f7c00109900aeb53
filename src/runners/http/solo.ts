import type { Reply } from "../../engine/runner.ts";
import type { Comparison } from "../comparison.ts";
import type { DefinitionOf } from "../definition.ts";
import type { Solo } from "../runner.ts";
import type { ServerPair } from "./pair.ts";

/** The candidate's servers alone. They are neither traced nor warmed. */
export function serverSolo(comparison: Comparison): Solo<DefinitionOf<"load">> {
  let servers: ServerPair | undefined;
  const nothing = async (): Promise<Reply> => ({ state: "done", samples: [] });
  return {
    open: nothing,
    async sample(load) {
      servers ??= new (await import("./pair.ts")).ServerPair(comparison, new Map(), new Map());
      return servers.tryCandidate(load);
    },
    close: nothing,
    async stop() {
      await servers?.stop();
      servers = undefined;
    },
  };
}
