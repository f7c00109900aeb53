import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{redact}from"./chunk-ZDW6I6X3.js";import{firstLineOf}from"./chunk-E7E627DH.js";import{amount,counting}from"./chunk-QPTSBMPX.js";import{clip,oneLine}from"./chunk-HQ6PUYLS.js";var MOST_FAILURES=50,LONGEST_NAME=300,LONGEST_REASON=500,QUIET_MS=1e4;function narrator(token=""){let told=new Set;return event=>{if(event.type==="step")return oneLine(redact(event.text,process.env,token));
if(event.type==="judged")return`Done: ${tallyText(event)}`;if(event.type==="round")return event.total===0?void 0:`${event.stage==="measuring"?"Measuring":"Confirming"}: round ${event.rounds}, ${tallyText(
event)}`;if(told.has(event.name)||told.size>MOST_FAILURES)return;if(told.add(event.name),told.size>MOST_FAILURES)return"More benchmarks cannot run. The report will name them.";let{name,reason}=redact(
{name:event.name,reason:event.reason},process.env,token),where=event.onBothSides?" on either side":"";return oneLine(`Cannot run ${clip(name,LONGEST_NAME)}${where}: ${clip(firstLineOf(reason),LONGEST_REASON)}`)}}
function tallyText({total,settled,suspect,unsettled,failed,skipped}){let others=Object.entries({unsettled,"could not run":failed,skipped}).filter(([,count])=>count>0);return[`${amount(settled)} of ${amount(
total)} settled`,...suspect>0?[counting(suspect,"suspect")]:[],...others.map(([words,count])=>`${amount(count)} ${words}`)].join(", ")}function progressLog(write,token=""){let narrate=narrator(token),
begun=new Set,written=0;return event=>{if(event.type==="round"){if(begun.has(event.stage)&&performance.now()-written<QUIET_MS)return;begun.add(event.stage)}let line=narrate(event);line!==void 0&&(written=
performance.now(),write(line))}}export{narrator,progressLog};
