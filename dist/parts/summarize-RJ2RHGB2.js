import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{readTrials,summarizeFiles}from"./chunk-ZMUH4L3M.js";import"./chunk-6AXKPA3J.js";import"./chunk-3D7P4UOQ.js";import{Outputs}from"./chunk-SYYZEW3J.js";import{flagLabel}from"./chunk-TBLS5RXC.js";
import{Given}from"./chunk-4JZBTUPG.js";import{renderTrials}from"./chunk-YT6TMNDO.js";import{redact}from"./chunk-KPTH46OA.js";import"./chunk-CGGW2XW2.js";import"./chunk-MNNDUANA.js";
import"./chunk-DULPBXGI.js";import{share}from"./chunk-7ZXQG4BT.js";import"./chunk-TLUYBAED.js";import"./chunk-2LSCV7JC.js";import"./chunk-MTZURCU3.js";import"./chunk-BVW4FBYX.js";
import"./chunk-7PVHGFRR.js";async function summarize(flags,files){let outputs=new Outputs(new Given(flags,flagLabel,{}),files);await outputs.spare("a trial file",async path=>(await readTrials([path])).length>0);let threshold=new Given(
flags,flagLabel,process.env).one("cov-threshold",share),groups=redact(await summarizeFiles(files,threshold),process.env),markdown=renderTrials(groups);return await outputs.deliver({data:groups,markdown:()=>markdown,
text:()=>markdown}),0}export{summarize};
