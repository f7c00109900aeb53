import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var SIDES=["baseline","candidate"];function bySide(make){return{baseline:make("baseline"),candidate:make("candidate")}}async function bothSides(work){let started=bySide(work);await Promise.allSettled(
[started.baseline,started.candidate]);let candidate=await started.candidate;return{baseline:await started.baseline,candidate}}function randomSide(){return Math.random()<.5?"baseline":"candidate"}function otherSide(side){
return side==="baseline"?"candidate":"baseline"}function sum(values){return values.reduce((total,value)=>total+value,0)}function sorted(values){return Float64Array.from(values).sort()}function quantile(values,p){let ascending=sorted(values),position=(values.
length-1)*p,below=ascending[Math.floor(position)]??Number.NaN,above=ascending[Math.ceil(position)]??Number.NaN;return below+(above-below)*(position%1)}function median(values){return quantile(values,.5)}
function spreadOf(values){let mean=sum(values)/values.length,squares=sum(values.map(value=>(value-mean)**2)),stddev=values.length>1?Math.sqrt(squares/(values.length-1)):0;return{median:median(values),
mean,stddev,cov:mean===0?0:stddev/mean}}export{SIDES,bySide,bothSides,randomSide,otherSide,sum,sorted,quantile,median,spreadOf};
