import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var stage=process.env.STATE_stage;stage===void 0?await(await import("./parts/run-JT56S75S.js")).run():stage==="running"&&await(await import("./parts/retract-CY42GYSB.js")).retractUnfinished();process.
stdout.write("",()=>process.exit());
