import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{mergeResults,readResults}from"./chunk-WJE3Y6GL.js";import"./chunk-EFNOP3SO.js";import{Outputs}from"./chunk-J27VCST4.js";import{announce}from"./chunk-QTXJ4RLD.js";import{
flagLabel}from"./chunk-ISKZ5Q4M.js";import{Given}from"./chunk-UBDFUQJY.js";import"./chunk-NAVD6ZKA.js";import"./chunk-4Q7TMLMU.js";import"./chunk-FHJLP5CH.js";import"./chunk-GW6NPHZ7.js";
import"./chunk-SAS2SEDY.js";import"./chunk-NAHEWHN6.js";import"./chunk-UAM56H7G.js";import"./chunk-ZF2FWUNH.js";import"./chunk-YXZOBR4B.js";import"./chunk-TLUYBAED.js";
import"./chunk-P3GROMT5.js";import"./chunk-D6Q4APRP.js";import"./chunk-PUMJJKJ7.js";import"./chunk-MTZURCU3.js";import"./chunk-7PVHGFRR.js";async function report(flags,files){let outputs=new Outputs(new Given(flags,flagLabel,{}),files);return await outputs.spare("a result to report",async(path,format)=>(await readResults([path])).some(({shard})=>shard!==
null||format==="markdown")),await announce(mergeResults(await readResults(files)),outputs)}export{report};
