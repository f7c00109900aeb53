import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{amount,counting}from"./chunk-NAHEWHN6.js";import{linesOf,oneLine}from"./chunk-3TFBMRNB.js";var MOST_REASONS=5;function statusOf({benchmarks,across}){return Object.values(across).some(({verdict,accepted})=>verdict==="slower"&&!accepted)||benchmarks.some(({passed})=>!passed)?"failed":benchmarks.
every(it=>it.skipped!==null||it.broken!==null)?"nothing_to_compare":"passed"}function withStatus(result){if(result.status==="error")return result;let status=statusOf(result),lost=result.benchmarks.filter(
isLost),isEmptied=result.benchmarks.length===0&&result.removed.length>0;if(status!=="nothing_to_compare"||lost.length===0&&!isEmptied||result.shard||result.unprepared)return{...result,status};let message=isEmptied?
allRemoved(result.removed):nothingCompared(lost);return{...result,status:"error",unprepared:"baseline",message}}function isLost({dropped,broken}){return dropped||broken!==null}function allRemoved(names){
let more=names.length>MOST_REASONS?` and ${amount(names.length-MOST_REASONS)} more`:"";return`Nothing could be compared: this change removes every benchmark (${names.slice(0,MOST_REASONS).map(oneLine).
join(", ")}${more}).`}function nothingCompared(lost){let nameByReason=new Map;for(let{name,skipped,broken}of lost){let reason=broken??skipped??"No cause was given.";nameByReason.has(reason)||nameByReason.
set(reason,name)}let quoted=[...nameByReason].slice(0,MOST_REASONS).map(([reason,name],index)=>`${oneLine(name)}: ${index===0?reason.trimEnd():linesOf(reason)[0]}`),left=nameByReason.size-quoted.length;
return[`Nothing could be compared: no benchmark runs on both sides, and ${counting(lost.length,"benchmark")} should have.`,...quoted,...left>0?[`The result file has ${amount(left)} more.`]:[]].join(`
`)}export{statusOf,withStatus,isLost};
