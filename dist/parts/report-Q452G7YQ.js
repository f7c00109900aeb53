import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{mergeResults,readResults}from"./chunk-UT5VOUFL.js";import"./chunk-EFNOP3SO.js";import{Outputs}from"./chunk-SXL54NYE.js";import{announce}from"./chunk-EOL2ZG4W.js";import{
flagLabel}from"./chunk-C4GHK3DD.js";import{Given}from"./chunk-EFM2QDDH.js";import"./chunk-NAVD6ZKA.js";import"./chunk-4Q7TMLMU.js";import"./chunk-FHJLP5CH.js";import"./chunk-GW6NPHZ7.js";
import"./chunk-SAS2SEDY.js";import"./chunk-NAHEWHN6.js";import"./chunk-4DJHRFAR.js";import"./chunk-ZF2FWUNH.js";import"./chunk-R7CUXLT5.js";import"./chunk-TLUYBAED.js";
import"./chunk-P3GROMT5.js";import"./chunk-D6Q4APRP.js";import"./chunk-PUMJJKJ7.js";import"./chunk-MTZURCU3.js";import"./chunk-7PVHGFRR.js";async function report(flags,files){let outputs=new Outputs(new Given(flags,flagLabel,{}),files);return await outputs.spare("a result to report",async(path,format)=>(await readResults([path])).some(({shard})=>shard!==
null||format==="markdown")),await announce(mergeResults(await readResults(files)),outputs)}export{report};
