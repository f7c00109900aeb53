import type { Sample } from "../../engine/runner.ts";

/** A stretch of steady closed-loop load. Times are in milliseconds. */
export interface Trial {
  /** Of each request that ended in the stretch. */
  latencies: number[];
  duration: number;
  /** The share of `duration` in which the load generator was working and not waiting. */
  busy: number;
  /** With the unmeasured start and end. */
  elapsed: number;
  /** Of the first answer. */
  response: Sample["response"];
  firstLatency: number;
}

export interface Problem {
  /** To follow the request line in a sentence. */
  text: string;
  /** Given if the server at least answered, and so can go on to other benchmarks. */
  status?: number;
}

interface Reading {
  time: number;
  /** Milliseconds so far that this process spent on a CPU, and that its event loop spent waiting. */
  cpu: number;
  idle: number;
}

function read(): Reading {
  const { user, system } = process.cpuUsage();
  return { time: performance.now(), cpu: (user + system) / 1000, idle: performance.nodeTiming.idleTime };
}

/** The measured part of a trial: `requests` answers, after `lead` that do not count. */
export class Window {
  open = true;
  /** The first thing that went wrong. */
  problem: Problem | undefined;
  /** Of the first answer. */
  response: Sample["response"];
  /** All so far, measured or not. */
  answers = 0;
  private readonly latencies: number[] = [];
  private firstLatency = 0;
  private first = read();
  private last = this.first;

  constructor(
    private lead: number,
    private readonly requests: number,
  ) {}

  answered(sent: number): void {
    if (++this.answers === 1) this.firstLatency = performance.now() - sent;
    if (!this.open) return;
    if (this.lead > 0) {
      if (--this.lead === 0) this.first = read();
    } else if (this.latencies.push(performance.now() - sent) === this.requests) {
      this.last = read();
      this.open = false;
    }
  }

  fail(problem: Problem): void {
    this.problem ??= problem;
    this.open = false;
  }

  result(): Omit<Trial, "elapsed"> {
    const duration = this.last.time - this.first.time;
    // Each figure is too high alone. CPU time includes V8's helper threads, and the event loop's busy time includes
    // waiting for a core.
    const working = Math.min(this.last.cpu - this.first.cpu, duration - (this.last.idle - this.first.idle));
    const { latencies, response, firstLatency } = this;
    return { latencies, duration, busy: working / duration, response, firstLatency };
  }
}
