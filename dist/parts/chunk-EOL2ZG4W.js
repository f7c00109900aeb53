import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{complain,inColor}from"./chunk-C4GHK3DD.js";import{renderSummary,renderText}from"./chunk-NAVD6ZKA.js";var COULD_NOT_COMPARE=2,EXIT_STATUS={passed:0,nothing_to_compare:0,failed:1,error:COULD_NOT_COMPARE};async function announce(result,outputs){let failure=result.status==="error"?result.message??"Could \
not compare.":void 0;try{await outputs.deliver({data:result,markdown:()=>renderSummary(result),text:()=>failure?"":renderText(result,{color:inColor(process.stdout)})})}finally{failure&&await complain(
failure)}return EXIT_STATUS[result.status]}export{COULD_NOT_COMPARE,announce};
