import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{complain,inColor}from"./chunk-UX5QVBF3.js";import{renderFailure,renderText}from"./chunk-6PAQUXV5.js";import{redact}from"./chunk-OMCXFCIG.js";import{renderSummary}from"./chunk-3ISSLUJW.js";var COULD_NOT_COMPARE=2,EXIT_STATUS={passed:0,nothing_to_compare:0,failed:1,error:COULD_NOT_COMPARE};async function announce(found,outputs){let result=redact(found,process.env),failure=result.status===
"error"?renderFailure(result):void 0;try{await outputs.deliver({data:result,markdown:()=>renderSummary(result),text:()=>failure?"":renderText(result,{color:inColor(process.stdout)})})}finally{failure&&
await complain(failure)}return EXIT_STATUS[result.status]}export{COULD_NOT_COMPARE,announce};
