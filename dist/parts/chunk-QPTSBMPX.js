import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var TIME=[[1,"ns"],[1e3,"\xB5s"],[1e6,"ms"],[1e9,"s"]],SIZE=[[1,"B"],[2**10,"KiB"],[2**20,"MiB"],[2**30,"GiB"]];function fixed(value,decimals){let[whole="",fraction]=value.toFixed(decimals).split(".");
return whole.replace(/\B(?=(\d{3})+$)/g,",")+(fraction===void 0?"":`.${fraction}`)}function figure(value){if(value===0)return"0";let magnitude=Math.floor(Math.log10(Math.abs(Number(value.toPrecision(3)))));
return fixed(value,Math.min(6,Math.max(0,2-magnitude)))}function amount(value){let shown=Math.abs(value)<1?figure(value):fixed(value,2);return shown.includes(".")?shown.replace(/\.?0+$/,""):shown}function rounded(value){
let size=Math.abs(value);return Number(size<.1?value.toPrecision(2):value.toFixed(size<10?2:size<100?1:0))}function withoutDrift(value){return value<0&&value>-.3?0:value}function scaled(value,scale){let[
size,symbol]=scale.findLast(([from])=>Math.abs(value)>=from*.9995)??scale[0]??[1,""];return`${symbol==="B"?amount(value):figure(value/size)} ${symbol}`}function duration(nanoseconds){return scaled(nanoseconds,
TIME)}function bytes(count){return scaled(count,SIZE)}function percent(share){return`${amount(Number((share*100).toFixed(2)))}%`}function change(ratio){let size=Math.abs(ratio-1)*100,shown=fixed(size,
size<99.95?1:0);return`${shown==="0.0"?"":ratio>1?"+":"\u2212"}${shown}%`}function counting(count,one,many=`${one}s`){let shown=amount(count);return`${shown} ${shown==="1"?one:many}`}function listed(phrases){
return phrases.length>1?`${phrases.slice(0,-1).join(", ")} and ${phrases.at(-1)}`:phrases.join("")}export{fixed,figure,amount,rounded,withoutDrift,duration,bytes,percent,change,counting,listed};
