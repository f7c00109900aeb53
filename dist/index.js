import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var stage=process.env.STATE_stage;stage===void 0?await(await import("./parts/run-OMRBMJ7R.js")).run():stage==="running"&&await(await import("./parts/run-OMRBMJ7R.js")).retractUnfinished();process.
stdout.write("",()=>process.exit());
