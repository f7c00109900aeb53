// The runner starts this file twice: as the step, and again when the job ends, with the state that the step saved.

const stage = process.env.STATE_stage;
if (stage === undefined) await (await import("./run.ts")).run();
else if (stage === "running") await (await import("./run.ts")).retractUnfinished();

// The toolkit may leave sockets and timers open, which would hold the job up.
process.stdout.write("", () => process.exit());

export {};
