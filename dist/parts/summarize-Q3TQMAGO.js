import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{summarizeFiles}from"./chunk-3UJOY342.js";import"./chunk-FKETZA4B.js";import"./chunk-EFOL54HP.js";import{Outputs}from"./chunk-KAZ2DSKO.js";import{flagLabel}from"./chunk-2AZ2QSU6.js";
import{Given}from"./chunk-GBUM5ELJ.js";import{renderTrials}from"./chunk-RM7335TO.js";import"./chunk-JXDASMFB.js";import"./chunk-KQE6LG3F.js";import"./chunk-NAHEWHN6.js";import{
share}from"./chunk-HGCR3ELK.js";import"./chunk-TLUYBAED.js";import"./chunk-D6Q4APRP.js";import"./chunk-PUMJJKJ7.js";import"./chunk-MTZURCU3.js";import"./chunk-7PVHGFRR.js";async function summarize(flags,files){let outputs=new Outputs(new Given(flags,flagLabel,{}),files),groups=await summarizeFiles(files,new Given(flags,flagLabel,process.env).one("cov-threshold",share)),
markdown=renderTrials(groups);return await outputs.deliver({data:groups,markdown:()=>markdown,text:()=>markdown}),0}export{summarize};
