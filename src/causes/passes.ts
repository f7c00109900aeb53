import { bySide, SIDES, type Sides } from "../sides.ts";
import { sum } from "../stats/spread.ts";
import { answerSchema, type Cost, censusCosts, type ProfileAnswer, timeCosts, traceCosts } from "./costs.ts";
import type { Regression } from "./regression.ts";

/** Makes both workers answer `Duel::Profile.take`, at once. For `firstCall` they are fresh, and have made no call. */
export type Profile = (request: object, firstCall: boolean) => Promise<Sides<unknown>>;

/** How the engine samples a benchmark: `n` iterations take `seconds` on the slower side, hooks included. */
export interface Pace {
  n: number;
  seconds: number;
}

/** The share of the allowed time that may be spent on time profiles. */
const TIME_SHARE = 0.57;
/** The share of it that the first may take, in order to cover several iterations. */
const FIRST_SHARE = 0.3;

/** In fewer than `steady` iterations, something that happens once, such as a page fault, can pass for a line's cost. */
const ITERATIONS = { steady: 5, wanted: 12 };
/** Reading a framework's deep stacks is slow, and more iterations tell more than more signals in each. */
const SIGNALS_IN_AN_ITERATION = 100;

/** How long profiles and their samples should take, in seconds. */
const BUDGET = {
  firstTimePass: 0.05,
  timeBesideCounts: 0.1,
  timeSample: 0.004,
  trace: 0.04,
  traceForDetails: 0.4,
};
/** About how many times slower code runs while it is traced, and the seconds that a census takes for an object. */
const TRACE_SLOWDOWN = 40;
const CENSUS_SECONDS = 2e-6;
const CENSUS_OBJECTS = 10_000;
/** The most iterations that are counted. It is as many as the engine runs when it looks for a rare cost. */
const MOST_COUNTED = 400;

/** Asks the workers for profiles, within a budget of time. Both sides always get the same request. */
export class Passes {
  readonly #times: Sides<ProfileAnswer>[] = [];
  #trace: Sides<ProfileAnswer> | undefined;
  #census: Sides<ProfileAnswer> | undefined;
  /** When the work began, in seconds, leaving out the start of the workers. */
  #began: number | undefined;

  constructor(
    private readonly profile: Profile,
    private readonly pace: Pace,
    /** The seconds allowed. A profile is started only if it is expected to end within them. */
    private readonly allowed: number,
    /** Folders, on either side, whose code is not the project's. */
    private readonly foreign: string[],
  ) {}

  get costs(): Sides<Cost[]> {
    const times = bySide((side) => timeCosts(this.#times.map((answers) => answers[side])));
    return bySide((side) => [
      ...times[side],
      ...(this.#trace ? traceCosts(this.#trace[side]) : []),
      ...(this.#census ? censusCosts(this.#census[side], this.#trace !== undefined) : []),
    ]);
  }

  get files(): string[] {
    const answers = [...this.#times, this.#trace, this.#census];
    return [...new Set(answers.flatMap((each) => (each ? SIDES.flatMap((side) => each[side].files) : [])))];
  }

  /** Whether time was profiled, but in too few iterations to rely on. */
  get isUnsteady(): boolean {
    const iterations = sum(this.#times.map(({ candidate }) => candidate.iterations));
    return iterations > 0 && iterations < ITERATIONS.steady;
  }

  get hasTrace(): boolean {
    return this.#trace !== undefined;
  }

  get hasCensus(): boolean {
    return this.#census !== undefined;
  }

  /** Whether a trace takes too long to be worth it merely for the details of a cause. */
  get tracesSlowly(): boolean {
    return TRACE_SLOWDOWN * this.#each > BUDGET.traceForDetails;
  }

  /** Doubles the length of the time profile. Returns false if no timing regressed, or if the budget is spent. */
  async sampleTime({ time, allocations, firstCall }: Regression): Promise<boolean> {
    const before = sum(this.#times.map(slower));
    const several = firstCall ? 1 : Math.min(ITERATIONS.wanted, Math.floor((FIRST_SHARE * this.allowed) / this.#each));
    const seconds = Math.max(this.pace.seconds, several * this.#each, before, BUDGET.firstTimePass);
    // A profile takes a little longer than it is asked to, so it is enough that half of it fits.
    const enough =
      before > 0 && before + seconds / 2 > (allocations ? BUDGET.timeBesideCounts : TIME_SHARE * this.allowed);
    if (!time || enough || !this.#affords(seconds)) return false;
    const n = Math.max(this.pace.n, several, Math.floor(BUDGET.timeSample / this.#each));
    const length = firstCall ? { n: 1, seconds: 0 } : { n, seconds, warm: several >= ITERATIONS.steady };
    const pause = firstCall ? 0 : this.#each / SIGNALS_IN_AN_ITERATION;
    this.#times.push(await this.#ask({ pass: "time", clock: time.clock, pause, ...length }, firstCall));
    return true;
  }

  async trace(): Promise<void> {
    const seconds = this.allowed - this.#spent - this.#each;
    if (seconds < 2 * this.#each) return;
    const answers = await this.#ask({ pass: "trace", n: this.#counted, seconds });
    if (SIDES.every((side) => !answers[side].cut)) this.#trace = answers;
  }

  /**
   * Counts objects and their bytes, by class where the runtime tells.
   * @param objects The most objects that one iteration allocates, or 0 if that is not known.
   * @param share The share of the remaining time after which a worker may give up.
   */
  async census(objects: number, share = 1): Promise<void> {
    const n = Math.min(this.#counted, fitting(CENSUS_OBJECTS / objects));
    if (!this.#affords(n * (this.#each + objects * CENSUS_SECONDS))) return;
    const answers = await this.#ask({ pass: "census", n, seconds: share * (this.allowed - this.#spent) });
    if (SIDES.every((side) => !answers[side].cut)) this.#census = answers;
  }

  get #each(): number {
    return this.pace.seconds / this.pace.n;
  }

  /** As many iterations as can be traced quickly, so that a cost which only some of them pay is seen. */
  get #counted(): number {
    return fitting(BUDGET.trace / (TRACE_SLOWDOWN * this.#each));
  }

  /** The seconds used so far. They include one iteration, because opening the benchmark runs it once. */
  get #spent(): number {
    return this.#each + (this.#began === undefined ? 0 : performance.now() / 1000 - this.#began);
  }

  #affords(seconds: number): boolean {
    return this.#spent + seconds <= this.allowed;
  }

  async #ask(request: object, firstCall = false): Promise<Sides<ProfileAnswer>> {
    const raw = await this.profile({ ...request, foreign: this.foreign }, firstCall);
    const answers = bySide((side) => answerSchema.parse(raw[side]));
    this.#began ??= performance.now() / 1000 - slower(answers);
    return answers;
  }
}

function slower({ baseline, candidate }: Sides<ProfileAnswer>): number {
  return Math.max(baseline.seconds, candidate.seconds);
}

function fitting(iterations: number): number {
  return Math.max(1, Math.min(MOST_COUNTED, Math.floor(iterations)));
}
