/** A clock that jumps to the next moment that anything waits for, so minutes of simulated work take milliseconds. */
export class FakeClock {
  time = 0;
  timers = new Set();

  now() {
    return this.time;
  }

  sleep(milliseconds) {
    return new Promise((wake) => this.after(milliseconds, wake));
  }

  within(seconds, work) {
    return new Promise((resolve, reject) => {
      const timer = this.after(seconds * 1000, () => resolve(undefined));
      work.then(resolve, reject).finally(() => this.timers.delete(timer));
    });
  }

  after(milliseconds, wake) {
    const timer = { at: this.time + milliseconds, wake };
    this.timers.add(timer);
    this.advanceSoon();
    return timer;
  }

  advanceSoon() {
    this.advancing ??= setImmediate(() => {
      this.advancing = undefined;
      const [next] = [...this.timers].filter(({ at }) => at < Infinity).sort((a, b) => a.at - b.at);
      if (!next) return;
      this.timers.delete(next);
      this.time = next.at;
      next.wake();
      this.advanceSoon();
    });
  }
}
