import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{summarizeFiles}from"./chunk-JJ4X7CZ3.js";import"./chunk-FRB6C6YJ.js";import"./chunk-DXWQ3MIX.js";import{Outputs}from"./chunk-FYS5U5YL.js";import{flagLabel}from"./chunk-QTQANDQ2.js";
import{Given}from"./chunk-WK624N5A.js";import{renderTrials}from"./chunk-RRKJ6E2F.js";import"./chunk-NBUS4HWR.js";import"./chunk-VUWJWBSL.js";import"./chunk-NAHEWHN6.js";import{
share}from"./chunk-FXOYS25I.js";import"./chunk-TLUYBAED.js";import"./chunk-PUMJJKJ7.js";import"./chunk-D6Q4APRP.js";import"./chunk-MTZURCU3.js";import"./chunk-7PVHGFRR.js";async function summarize(flags,files){let outputs=new Outputs(new Given(flags,flagLabel,{}),files),groups=await summarizeFiles(files,new Given(flags,flagLabel,process.env).one("cov-threshold",share)),
markdown=renderTrials(groups);return await outputs.deliver({data:groups,markdown:()=>markdown,text:()=>markdown}),0}export{summarize};
