import { NAME_SEPARATOR } from "./protocol.ts";
import { drive, type Steps } from "./steps.ts";
import type { Workload } from "./timing/workload.ts";

// The benchmark file and the worker's server take turns on one thread. The file runs until its harness would measure the
// benchmark that Duel asked for. The server then answers requests from inside that call, so all that the file set up is
// alive and nothing that follows has happened. Other benchmarks are passed over without a call.

/** A benchmark that a harness is about to measure. */
export interface Offer {
  /** Its groups' names, and then its own. */
  path: string[];
  /** The stack of the call that defined it, from `definedHere`. */
  stack: string | undefined;
  /** Whether the file expects the measuring to be over when the harness returns. */
  blocking?: boolean;
  setUp(): Steps<Workload>;
}

/** Why the server has its turn again. */
export type Arrival = { state: "offered"; offer: Offer } | { state: "ended"; error?: unknown };

/** The server yields this to give the file its turn. */
const FILE_TURN = Symbol("the file's turn");

class Script {
  /** Relative to the project. Undefined until the file is started. */
  file: string | undefined;
  /** All that it has offered so far, by name. */
  readonly offered = new Map<string, Offer>();
  /** Whether the file has been given results, which are made up. */
  hasResults = false;
  /** Whether the server has the turn. */
  isServing = true;
  private ending: Arrival | undefined;
  private wanted: string | "all" | undefined;
  private server: Steps | undefined;

  /** Runs the server until it first asks for the file to run. */
  serveWith(server: Steps): void | Promise<void> {
    this.server = server;
    return drive(this.serverTurn());
  }

  /** For the server: lets the file run on, up to the named benchmark or to its end. */
  *advance(file: string, name?: string): Steps<Arrival> {
    this.file ??= file;
    if (file !== this.file) throw new Error(`This worker runs ${this.file}, and cannot run ${file} too.`);
    this.wanted = name ?? "all";
    return this.ending ?? (yield FILE_TURN);
  }

  get isListing(): boolean {
    return this.wanted === "all";
  }

  /** Whether a group may hold what is being looked for. */
  mayWant(path: string[]): boolean {
    return this.isListing || (this.wanted?.startsWith(this.nameOf(path)) ?? false);
  }

  /** For a harness: takes the place of measuring one benchmark. */
  *offer(offer: Offer): Steps {
    const plain = this.nameOf(offer.path);
    let name = plain;
    for (let count = 2; this.offered.has(name); count++) name = `${plain} (${count})`;
    this.offered.set(name, offer);
    // A file may start several runs at once.
    while (this.isServing && !offer.blocking) yield new Promise((resolve) => this.waiting.push(resolve));
    if (name === this.wanted) yield* this.serverTurn({ state: "offered", offer });
    this.hasResults = true;
  }

  /** The file will offer no more. */
  end(error?: unknown): void {
    if (this.ending) return;
    this.ending = { state: "ended", error };
    void drive(this.serverTurn(this.ending));
  }

  private readonly waiting: ((value: undefined) => void)[] = [];

  private nameOf(path: string[]): string {
    return [this.file, ...path.filter(Boolean)].join(NAME_SEPARATOR);
  }

  private *serverTurn(arrival?: Arrival): Steps {
    const server = this.server as Steps;
    this.isServing = true;
    this.wanted = undefined;
    let step = server.next(arrival);
    while (!step.done && step.value !== FILE_TURN) {
      let value: unknown;
      try {
        value = yield step.value;
      } catch (error) {
        step = server.throw(error);
        continue;
      }
      step = server.next(value);
    }
    this.isServing = false;
    for (const resume of this.waiting.splice(0)) resume(undefined);
  }
}

export const script = new Script();

/** Only a list of the benchmarks needs their lines, and taking a stack is slow. */
export function definedHere(): string | undefined {
  return script.isListing ? new Error().stack : undefined;
}
