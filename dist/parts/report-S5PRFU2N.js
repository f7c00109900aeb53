import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{mergeResults,readResults}from"./chunk-K4K6DA4X.js";import"./chunk-6AXKPA3J.js";import{Outputs}from"./chunk-SYYZEW3J.js";import{announce}from"./chunk-5IG74YWS.js";import{
flagLabel}from"./chunk-TBLS5RXC.js";import"./chunk-XBWHOUPH.js";import{Given}from"./chunk-4JZBTUPG.js";import"./chunk-6ES6LQHF.js";import"./chunk-YT6TMNDO.js";import"./chunk-Q4EZ3VFM.js";
import"./chunk-QELTNPYF.js";import"./chunk-KPTH46OA.js";import"./chunk-7EG5W6BO.js";import"./chunk-CGGW2XW2.js";import"./chunk-QTZ5V2DJ.js";import"./chunk-OR6HMCJA.js";
import"./chunk-7UZNQFUF.js";import"./chunk-MNNDUANA.js";import"./chunk-R7NFRQGH.js";import"./chunk-J42UIIYY.js";import"./chunk-DULPBXGI.js";import"./chunk-7ZXQG4BT.js";
import"./chunk-TLUYBAED.js";import"./chunk-2LSCV7JC.js";import"./chunk-MTZURCU3.js";import"./chunk-BVW4FBYX.js";import"./chunk-7PVHGFRR.js";async function report(flags,files){let outputs=new Outputs(new Given(flags,flagLabel,{}),files);return await outputs.spare("a result to report",async(path,format)=>(await readResults([path])).some(({shard})=>shard!==
null||format==="markdown")),await announce(mergeResults(await readResults(files)),outputs)}export{report};
