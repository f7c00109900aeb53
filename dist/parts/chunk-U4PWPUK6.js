import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
function sum(values){return values.reduce((total,value)=>total+value,0)}function mean(values){return sum(values)/values.length}function sorted(values){return Float64Array.from(values).sort()}function quantile(values,p){
let ascending=sorted(values),position=(values.length-1)*p,below=ascending[Math.floor(position)]??Number.NaN,above=ascending[Math.ceil(position)]??Number.NaN;return below+(above-below)*(position%1)}function median(values){
return quantile(values,.5)}function spreadOf(values){let average=mean(values),squares=sum(values.map(value=>(value-average)**2)),stddev=values.length>1?Math.sqrt(squares/(values.length-1)):0;return{median:median(
values),mean:average,stddev,cov:average===0?0:stddev/average}}export{sum,mean,sorted,quantile,median,spreadOf};
