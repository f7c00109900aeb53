import { isDeepStrictEqual } from "node:util";
import { bySide, SIDES, type Side, type Sides } from "../../../sides.ts";
import { type Environment, temporaryFolder } from "../../../system/processes.ts";
import type { Version } from "../../../trees/version.ts";
import { inRandomOrder, type Launched } from "../../workers/launch.ts";
import type { WorkerPair } from "../../workers/pair.ts";
import { mayFork, Parent } from "../../workers/parent.ts";
import type { Worker } from "../../workers/worker.ts";
import { canBeTwins, type Launch, rubyStarter } from "../launch.ts";
import { type Preload, preloadAnswer, type Step, stateAnswer } from "../protocol.ts";
import { bundleOf } from "../provision/runtime.ts";
import { installedGems, sharedSteps, worthTaking } from "./steps.ts";

// The first pair of a comparison loads plainly, and notes the steps in which the project loaded its dependencies. A
// parent then takes the steps that the sides have in common, and later pairs are forked from it. The first of those
// must end up in the same state as the plain pair did. At any doubt, pairs load plainly again.

/** Such a parent is expensive, so it forks more pairs than a bare one. The second look still gets another. */
const PAIRS = 12;

/** A pair that has just loaded plainly. */
export interface PlainLoad {
  pair: WorkerPair;
  launches: Sides<Launch>;
  steps: Sides<Step[]>;
  /** The names of the variables that each worker is given anew. */
  perWorker: string[];
}

/** Forks pairs from a parent that has loaded the dependencies which both sides share. */
export class Sharing {
  private readonly parents: Parent[] = [];
  /** The parent in use, by whether its JIT is hurried. */
  private readonly current = new Map<Launch["hurried"], Promise<Parent | undefined>>();
  /** How many steps are shared. It only shrinks. */
  private count: number;
  /** Whether the first pair that shared them was in the plain pair's state. */
  private verified: Promise<boolean> | undefined;
  /** The plain pair's states. That pair must not be used until they are known. */
  readonly states: Promise<Sides<string> | undefined>;

  constructor(
    private readonly plain: PlainLoad,
    private readonly versions: Sides<Version>,
    private readonly timeout: number,
  ) {
    const { pair, launches, steps, perWorker } = plain;
    this.count = canBeTwins(launches.baseline, launches.candidate) ? sharedSteps(steps, versions, perWorker) : 0;
    this.states = this.count > 0 ? statesOf(pair, perWorker) : Promise.resolve(undefined);
  }

  /** Undefined if these workers must load plainly. */
  async launch(launches: Sides<Launch>): Promise<(Launched<Sides<Worker>> & { envs: Sides<Environment> }) | undefined> {
    while (this.count > 0 && mayFork() && SIDES.every((side) => this.suits(side, launches[side]))) {
      const { hurried } = launches.candidate;
      const current = this.current.get(hurried) ?? this.startParent(hurried);
      this.current.set(hurried, current);
      const parent = await current;
      if (parent?.canFork && this.count > 0) {
        return {
          ...inRandomOrder(() => parent.fork()),
          envs: bySide((side) => this.environment(side, launches[side].env)),
        };
      }
      if (this.current.get(hurried) === current) this.current.delete(hurried);
    }
    return undefined;
  }

  /** Whether a pair that has just loaded is as good as a plain one. If not, nothing is shared from now on. */
  async accepts(pair: WorkerPair, loaded: boolean): Promise<boolean> {
    if (loaded) this.verified ??= this.matchesPlain(pair);
    if (!loaded || !(await this.verified)) this.count = 0;
    return this.count > 0;
  }

  async stop(): Promise<void> {
    this.count = 0;
    await Promise.all(this.parents.splice(0).map((parent) => parent.stop()));
  }

  private async matchesPlain(pair: WorkerPair): Promise<boolean> {
    const [plain, shared] = await Promise.all([this.states, statesOf(pair, this.plain.perWorker)]);
    return plain !== undefined && isDeepStrictEqual(plain, shared);
  }

  /** A twin's environment: its own, as the shared steps changed it in that side's plain load. */
  private environment(side: Side, env: Environment): Environment {
    const changes = this.plain.steps[side].slice(0, this.count).flatMap(({ sets }) => Object.entries(sets));
    const all = Object.entries({ ...env, ...Object.fromEntries(changes) });
    return Object.fromEntries(all.filter((entry): entry is [string, string] => entry[1] !== null));
  }

  private suits(side: Side, launch: Launch): boolean {
    const plain = this.plain.launches[side];
    return (
      canBeTwins(plain, launch) && differences(plain.env, launch.env).every((it) => this.plain.perWorker.includes(it))
    );
  }

  /** Undefined if a step went wrong. The next parent then stops short of it. */
  private async startParent(hurried: Launch["hurried"]): Promise<Parent | undefined> {
    const { launches, perWorker } = this.plain;
    const steps = this.plain.steps.candidate.slice(0, this.count);
    const paths = bySide((side) => bundleOf(this.versions[side])?.loadPath ?? []);
    const parent = new Parent(rubyStarter({ ...launches.candidate, hurried }), PAIRS);
    this.parents.push(parent);
    const request: Preload = {
      steps,
      folder: temporaryFolder(),
      roots: SIDES.map((side) => this.versions[side].root),
      loadPath: paths.candidate.filter((path) => paths.baseline.includes(path)),
      gems: installedGems(this.versions.candidate),
      variables: [...perWorker, ...differences(launches.baseline.env, launches.candidate.env)],
    };
    const answer = await parent.ask({ op: "preload", ...request }, this.timeout);
    const taken = answer === undefined ? 0 : preloadAnswer.parse(answer).taken;
    if (taken === steps.length) return parent;
    this.count = Math.min(this.count, worthTaking(steps.slice(0, taken)));
    this.verified = undefined;
    await parent.stop();
    return undefined;
  }
}

/** A digest of what loading left in each worker, apart from some environment variables. Undefined if one failed. */
async function statesOf(pair: WorkerPair, variables: string[]): Promise<Sides<string> | undefined> {
  const { baseline, candidate } = await pair.exchange(() => ({ op: "state", variables }), stateAnswer);
  if (baseline.state !== "done" || candidate.state !== "done") return undefined;
  return { baseline: baseline.body.digest, candidate: candidate.body.digest };
}

/** The names of the variables that are not the same in both. */
function differences(one: Environment, other: Environment): string[] {
  return Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name]);
}
