import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var SIDES=["baseline","candidate"];function bySide(make){return{baseline:make("baseline"),candidate:make("candidate")}}async function bothSides(work){let started=bySide(work);await Promise.allSettled(
[started.baseline,started.candidate]);let candidate=await started.candidate;return{baseline:await started.baseline,candidate}}function randomSide(random=Math.random){return random()<.5?"baseline":"can\
didate"}function otherSide(side){return side==="baseline"?"candidate":"baseline"}export{SIDES,bySide,bothSides,randomSide,otherSide};
