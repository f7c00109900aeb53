import { SIDES } from "../sides.ts";
import { counting } from "../text/units.ts";
import type { Round } from "./evidence.ts";
import { consecutiveCalls, FEWEST_LONG_CALLS } from "./long-round.ts";
import type { Abilities } from "./runner.ts";

/** What a benchmark's report has to say besides its figures. */
export class Remarks {
  private readonly notes = new Set<string>();
  private rounds = 0;
  private coldRounds = 0;
  private doubtfulRounds = 0;
  private lastDoubt: string | undefined;
  private mostCalls = 0;
  private sought = false;

  /** @param seeksRareCosts Whether it gets a long round, where its calls are short enough. */
  constructor(
    private readonly seeksRareCosts: boolean,
    private readonly abilities: Abilities,
  ) {}

  add(note: string): void {
    this.notes.add(note);
  }

  record({ usual, long, cold, emptyCache }: Round): void {
    const samples = SIDES.flatMap((side) => usual.samples[side]);
    const doubts = samples.flatMap(({ doubt }) => doubt ?? []);
    for (const note of samples.flatMap(({ notes }) => notes ?? [])) this.add(note);
    if (emptyCache?.note) this.add(emptyCache.note);
    this.rounds += 1;
    this.coldRounds += Number(cold === true);
    this.doubtfulRounds += Number(doubts.length > samples.length / 4);
    this.lastDoubt = doubts[0] ?? this.lastDoubt;
    this.sought ||= long !== undefined;
    this.mostCalls = Math.max(this.mostCalls, consecutiveCalls(long ?? usual, this.abilities));
  }

  /** The most consecutive calls that one worker made. */
  get calls(): number {
    return this.mostCalls;
  }

  /** Why the timings cannot rule a slowdown out, if most rounds said so. */
  get doubt(): string | undefined {
    return this.doubtfulRounds > this.rounds / 2 ? this.lastDoubt : undefined;
  }

  get sentences(): string[] {
    const few = `Its calls are long, so only ${counting(this.calls, "consecutive call")} could be covered. A rarer cost would not be seen.`;
    return [
      ...this.notes,
      this.coldRounds > this.rounds / 2 ? "The JIT had not compiled it yet. Raise --warm." : [],
      this.seeksRareCosts && this.sought && this.calls < FEWEST_LONG_CALLS ? few : [],
      this.doubt ?? [],
    ].flat();
  }
}
